# Our own experiments on the classifiers of the `ping` study, whose settings they share.
paper:
  seeds: 10
  first_seed: 1000
  strengths: [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1]  # the largest is "full strength"
  tolerance_percent: 1           # a control's E rate is fitted to within this, on the test images
  band_hz: [5, 150]              # where the rhythm's frequency is sought
  training_images: 6300          # for refitting and fine-tuning
  refit:
    strengths: null              # all of the above
    penalties: [1e-4, 1e-5, 1e-6, 1e-7]  # of the squared weights; validation accuracy chooses
  fine_tuning:
    suppressions: [loop, input_scale, tonic, shuffled, rhythmic]
    optimiser: {epochs: 10, batch_size: 64, learning_rate: 4e-4, clip_norm: 1}
  from_start_max_seeds: null     # of the PING classifiers that the retrained ones are set beside

laptop:
  seeds: 3
  first_seed: 42                 # the classifiers of `ping`, which are too costly to train twice
  training_images: 2000
  refit: {strengths: [0.2, 0.5, 1]}
  fine_tuning: {suppressions: [loop], optimiser: {epochs: 8}}
