# With these settings and the bars of tests/small_mnist.py, commit 930702c wrote the results/ here.
ping:
  seeds: 1
  circuit: {excitatory: {count: 4}, inhibitory: {count: 2}, duration_ms: 20, input_mean_us: 4}
  task: {pool_images: 60, validation_images: 20, validation_encodings: 1}
  optimiser: {epochs: 1, batch_size: 32}
  probes: {test_images: 20, sweep_strengths: [0, 1]}
