# Changes to tiny.yaml that `make lock` also runs, so that each criterion is met on the way.
- &learning
  benchmarks: [dm_rt, mante]
  optimiser: {learning_rate: 0.02}
  criterion: {accuracy: 80, trials: 64, max_updates: 40}
  controls: [combined]
  sensitivity: {max_updates: 1}
- <<: *learning
  criterion: {measure: loss, loss: 0.06, trials: 64, max_updates: 40}
- benchmarks: [dm_fixed, multisensory]
  criterion: {max_updates: 2}
