# The settings behind docs/reference/, which `make reference` rebuilds. These studies each take
# under an hour on two cores at `paper` (docs/benchmarks.md), and the others are on `laptop`.
ping:
  scale: paper
  trained_loop: {max_epochs: null}  # so that the controls, on `laptop`, share its full PING network
exp023: {scale: paper}
dynamics: {scale: paper}
integration: {scale: paper}
reinforcement: {scale: paper}
pfc_md: {scale: paper}
