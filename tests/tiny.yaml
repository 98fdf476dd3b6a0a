# Small enough that the whole workflow runs in seconds. Its results mean nothing.
verdicts: false
exp023:
  seeds: 2
  circuit: {inputs: 1024, excitatory: {count: 64}, inhibitory: {count: 16}, duration_ms: 100}
  drive_rates_hz: [5, 45]
ping:
  seeds: 2
  circuit: {excitatory: {count: 48}, inhibitory: {count: 12}, duration_ms: 40, input_mean_us: 4}
  task: {pool_images: 120, validation_images: 20, validation_encodings: 2}
  optimiser: {epochs: 2, batch_size: 32}
  probes:
    test_images: 20
    sweep_strengths: [0, 0.5, 1]
    raster_strengths: [0, 0.2, 1]
    grouping_images: 4
    uniform_rates_hz: [0, 20]
    uniform_trials: 2
    image_peak_rates_hz: [0, 25]
ping_controls:
  seeds: 2
  strengths: [0.5, 1]
  training_images: 40
  refit: {strengths: [1], penalties: [0.001]}
  fine_tuning: {suppressions: [loop, rhythmic], optimiser: {epochs: 1}}
exp022:
  seeds: 1
  families: [gaba]  # `make soak` builds the others
  full_data: {pool_images: 200, validation_images: 20}
  ceilings_hz: [10]
  tau_gaba_ms: [4.5, 6]
  dt_ms: [0.1, 0.6]
  initial_strengths: [1]
  input_scale: {means_us: [3]}
cognitive:
  seeds: 2
  benchmarks: [go_nogo, mante]
  architecture: {units: 16, feedback_units: 8}
  criterion: {trials: 32, max_updates: 12}
  batch_sizes: [2, 16]
  sparsities: [0.2, 0.8]
  feedback_sizes: [16, 128]
  probes: {trials: 16}
  sensitivity: {rate_factors: [16], pilot_seeds: 1}
integration:
  seeds: 3
  optimiser: {epochs: 2}
  training_sequences: 16
  test_sequences: 20
  variance_draws: 5
dynamics:
  seeds: 2
  context_pairs: 2
spiking:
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
reinforcement:
  seeds: 2
  usual: {architecture: {units: 8, feedback_units: 4}, goal: {episodes: 16, max_updates: 3}}
  cognitive: {architecture: {units: 8, feedback_units: 4}, goal: {max_updates: 3}}
  test_episodes: 4
pfc_md:
  seeds: 2
  architecture: {units: 16, feedback_units: 8}
  supervised: {criterion: {accuracy: 5, trials: 32, max_updates: 6}}
  rewarded:
    probabilities: {cued: [0.8, 0.9], go_nogo: [0.7, 1]}
    goal: {level: 5, episodes: 16, max_updates: 4}
    switch_updates: 4
    small_batch_updates: 32
sequences:
  seeds: 2
  architecture: {units: 8}
  imdb: &few
    examples: {max_training: 24, max_test: 8}
    optimiser: {epochs: 2, batch_size: 16}
  trec: *few
  cifar10: *few
pulvinar:
  seeds: 2
  anatomy: {units: 10, pulvinar_units: 6}
  course: {criterion: {trials: 32, max_updates: 3}}
  geometry: {trials: 64, gains: [0.25]}
  decoding: {trials: 64, folds: 2}
navigation:
  seeds: 2
  task: {places: 32}
  areas: {units: 32}
  updates: 3
  square_updates: 2
  test_paths: 10
  survey: {paths: 100, bins: 8}
  perturbation: {paths: 20}
  replay: {starts: 20}
