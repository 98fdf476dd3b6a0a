seeds: 2
architecture: {units: 16, feedback_units: 8}
supervised: {criterion: {accuracy: 5, trials: 32, max_updates: 6}}
rewarded:
  probabilities: {cued: [0.8, 0.9], go_nogo: [0.7, 1]}
  goal: {level: 5, episodes: 16, max_updates: 4}
  switch_updates: 4
  small_batch_updates: 32
