# Ours: is it the gate, or just the gain? Tasks, networks and the criterion are the `cognitive` study's.
# A gain scales the initial W, and the additive loop B A with it.
paper:
  seeds: 30
  first_seed: 2000
  gains: [0.25, 0.5, 1]          # at the paper's learning rate
  gains_max_seeds: null
  matched_gain: 0.25             # what a sigmoid gate of about 1/2 on both sides leaves of W
  probe_updates: [10, 100]       # gain, activity and gradient are also measured at the start
  search:                        # the same for every arm, which gets its best over all tasks
    pilot_seeds: 5
    gains: [0.125, 0.25, 0.5, 1, 2, 4, 8]
    rate_factors: [1, 3, 10, 30]  # times the paper's learning rate
    max_updates: 5000
  mistuning: 4                   # each arm's best gain, and its best rate, times and over this; null for neither
  mistuned_max_seeds: null
  reward:                        # as in the `reinforcement` study
    environment: multisensory    # which the gated arm learned in that study's pilots
    max_seeds: 10
  mnist:                         # as `spiking.mnist_bptt`, at its control size
    max_seeds: 10
    max_epochs: 5

laptop:
  seeds: 15
  gains_max_seeds: 5
  search: {pilot_seeds: 2, max_updates: 2500}
  mistuning: null
  reward: {max_seeds: 4}
  mnist: {max_seeds: 4, max_epochs: 3}
