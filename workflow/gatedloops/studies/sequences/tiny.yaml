seeds: 2
architecture: {units: 8}
imdb: &few
  examples: {max_training: 24, max_test: 8}
  optimiser: {epochs: 2, batch_size: 16}
trec: *few
cifar10: *few
variant: {optimiser: {epochs: 2, batch_size: 16}}
