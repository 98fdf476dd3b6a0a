# Zhang et al. 2025, Fig. 1f-i and ED 3. The paper states little but the data and IMDb's batch size.
# "Pilot" marks what we chose on a separate seed, by the accuracy of both arms together.
paper:
  seeds: 20                      # ED 3b; Fig. 1f-i show 10, and ED 3a 50
  first_seed: 1000
  architecture:
    units: 128                   # not stated
    activation: retanh           # pilot. Under ReLU, the self-gated RNN explodes
    alpha: 0.2                   # as for the cognitive tasks
    initial_weights: kaiming     # Methods, for the RNN-FNN
    readout: mean                # of the rates over time; pilot
  gate: {decay: 0.5, gain: 0.5}  # λ and η; not stated; those of the spiking networks
  loss: cross_entropy            # not stated for this network; see `variant`
  weight_penalty: 0.1            # Methods, for the RNN-FNN
  vectors: null                  # a word2vec file, in place of NLTK's 43,981 words
  controls: [mean, gru]          # ours: a linear readout of the mean word or CNN feature, and a GRU
  # All learning rates are pilot, from steps of four. Each control has its own best.
  imdb:
    examples: {dataset: imdb, max_training: null, max_test: null, max_words: 400}
    optimiser: {batch_size: 256, learning_rate: 4e-3, clip_norm: 1, epochs: 10}
    control_rates: {mean: 0.256, gru: 0.016}
    max_seeds: null
    controls_max_seeds: 10
  trec:
    examples: {dataset: trec, max_training: null, max_test: null}
    optimiser: {batch_size: 256, learning_rate: 0.064, clip_norm: 1, epochs: 30}
    control_rates: {gru: 0.016}
    max_seeds: null
    controls_max_seeds: 10
  cifar10:
    examples: {dataset: cifar10, max_training: null, max_test: null}
    optimiser: {batch_size: 64, learning_rate: 5e-4, clip_norm: 1, epochs: 30}
    control_rates: {}
    max_seeds: 10                # Fig. 1i; ED 3c has 20
    controls_max_seeds: 2
  variant:                       # ours: TREC-6 with the loss and rate that Methods give the RNN-FNN
    loss: squared_error
    optimiser: {batch_size: 32, learning_rate: 5e-4, clip_norm: 1, epochs: 50}
    max_seeds: null

laptop:
  seeds: 10
  imdb:
    examples: {dataset: imdb_half, max_training: 10000, max_test: 2000, max_words: 100}
    optimiser: {epochs: 6}
    max_seeds: 5
    controls_max_seeds: 1
  trec: {controls_max_seeds: 3}
  cifar10:
    examples: {max_training: 5000, max_test: 1000}
    optimiser: {epochs: 16}      # pilot; test accuracy is level from epoch 10
    max_seeds: 5
    controls_max_seeds: 1
  variant: {max_seeds: 3}
