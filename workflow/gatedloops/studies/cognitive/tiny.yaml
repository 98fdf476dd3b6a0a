seeds: 2
benchmarks: [go_nogo, mante]
architecture: {units: 16, feedback_units: 8}
criterion: {trials: 32, max_updates: 12}
batch_sizes: [2, 16]
sparsities: [0.2, 0.8]
feedback_sizes: [16, 128]
probes: {trials: 16, robustness_seed_shift: 0}
sensitivity:
  rate_factors: [16]
  further_rate_factors: {go_nogo: [64], dm_rt: [], multisensory: []}
  pilot_seeds: 1
