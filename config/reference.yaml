# The settings behind docs/reference/, which `make reference` rebuilds. Other studies run on `laptop`.
exp023: {scale: paper}
dynamics: {scale: paper}
integration: {scale: paper}
ping:
  trained_loop: {max_epochs: null}  # its one PING classifier trains for the published 50 epochs
