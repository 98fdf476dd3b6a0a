seeds: 2
line_bptt:
  <<: &line
    stimuli: {training_images: 10, test_images: 10, steps: 20}
    sizes: [30]
    couplings: [{decay: 0.5, gain: 0.5}]
    epochs: 3
    control_size: 30
  batch_sizes: [1, 50]
  pilot_rates: [0.01, 0.1]
  pilot_seeds: 1
line_stdp: *line
mnist_bptt:
  stimuli: {training_images: 100, test_images: 20}
  epochs: 2
  pilot_rates: [0.01]
  pilot_seeds: 1
mnist_stdp: {stimuli: {training_images: 40, test_images: 20}, epochs: 2}
