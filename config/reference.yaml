# The settings behind docs/reference/, which `make reference` rebuilds. These studies each take
# under an hour on two cores at `paper` (docs/benchmarks.md), and the others are on `laptop`.
ping:
  scale: paper
  # So that the controls, on `laptop`, share its fully trained PING networks.
  trained_loop: {max_seeds: null, max_epochs: null}
exp023: {scale: paper}
dynamics: {scale: paper}
integration: {scale: paper}
reinforcement: {scale: paper}
pfc_md: {scale: paper}
