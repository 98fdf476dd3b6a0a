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
