# Zhang et al. 2025, Fig. 1b-c, Fig. 2a-g, ED 1 and ED 5, and our controls and sensitivity map.
# "Not stated" marks our reading of what the paper leaves out.
paper:
  seeds: 50                      # Fig. 1b's caption; its text says 20
  first_seed: 1000               # examples show this seed
  benchmarks: [go_nogo, dm_fixed, dm_rt, multisensory, mante]
  # Periods are those that the paper gives for reinforcement learning, at 20 ms a step (not stated).
  # Strengths are from Song et al. 2017, without 0. The noise leaves an ideal observer three SDs
  # from an error at the weakest strength, so that 98 % can be reached.
  tasks:
    go_nogo:
      {kind: go_nogo, fixation_ms: 20, stimulus_ms: 500, delay_ms: 0, response_ms: 200,
       strengths: [1], noise_sd: 0.1}
    dm_fixed:
      {kind: dm_fixed, fixation_ms: 20, stimulus_ms: 500, delay_ms: 300, response_ms: 200,
       strengths: [0.064, 0.128, 0.256, 0.512], noise_sd: 0.075}
    dm_rt:
      {kind: dm_rt, fixation_ms: 20, stimulus_ms: 500, delay_ms: 0, response_ms: 200,
       strengths: [0.032, 0.064, 0.128, 0.256, 0.512], noise_sd: 0.037}
    multisensory:                # rates of 9 to 16 Hz, either side of 12.5
      {kind: multisensory, fixation_ms: 20, stimulus_ms: 500, delay_ms: 0, response_ms: 200,
       strengths: [0.143, 0.429, 0.714, 1], noise_sd: 0.168}
    mante:
      {kind: mante, fixation_ms: 20, stimulus_ms: 500, delay_ms: 0, response_ms: 200,
       strengths: [0.05, 0.15, 0.5], noise_sd: 0.059}
  architecture:
    units: 128                   # Fig. 1b
    feedback_units: 128          # Fig. 1b
    activation: relu             # not stated
    gate: sigmoid                # Results, for signed projections
    alpha: 0.2                   # dt / τ; not stated; Yang et al. 2019
    noise_sd: 0.05               # not stated; the first author's earlier code
    initial_weights: kaiming     # Methods
    output_gain: 0.4             # W_out has SD 0.4 / √units; the earlier code
    feedback_sparsity: 0
    frozen_feedback: false
  optimiser:
    batch_size: 8                # Fig. 1b
    learning_rate: 5e-4          # Methods
    clip_norm: 1                 # not stated
    weight_decay: 0
  loss: squared_error            # Methods
  weight_penalty: 0.1            # Methods; times mean(w²) of W_in, W and W_out, as in the earlier code
  criterion:
    measure: accuracy
    accuracy: 98                 # percent; Methods
    scoring: whole_trial         # as Yang et al. 2019, whose tasks it cites; or choice
    grace_ms: 100                # theirs too: a network at rest cannot fixate at once
    held_checks: 2               # ours; so that one lucky check is not enough
    loss: 0.02                   # for measure: loss; not stated
    trials: 512                  # not stated; the earlier code
    max_updates: 10000           # ours; a run that gets here is censored
  batch_sizes: [2, 4, 8, 16]     # Fig. 1c; not stated
  small_batch: 2                 # ED 1
  small_batch_max_seeds: 20      # ED 1
  sparsities: [0.2, 0.4, 0.6, 0.8]    # Fig. 2a
  feedback_sizes: [16, 32, 64, 128]   # Fig. 2c; not stated
  feedback_sizes_sparsity: 0.2        # Fig. 2c
  probes:
    delays_ms: [300, 900, 1800]                 # Fig. 2d-g
    robustness_delays_ms: [300, 400, 500, 900]  # ED 5
    robustness_seed_shift: 1000                 # ours; ED 5's seeds start that much later
    trials: 512                                 # ours
    snapshot_updates: 10                        # Supplementary Video 1
  # The rest is ours.
  controls: [vanilla, constant, shuffled, gru]  # also combined, or <file>.py:<name>
  controls_max_seeds: null
  sensitivity:
    max_seeds: 20
    max_updates: 5000            # a lower cap for the map alone
    rate_factors: [0.25, 4, 16]  # each arm also gets its best of these and 1, on the pilot seeds
    further_rate_factors:        # widened until each arm's best lies inside its range
      go_nogo: [64, 256]
      dm_rt: [64]
      multisensory: [64]
    pilot_seeds: 10
    variants:                    # set one to false to leave it out
      α = 0.5: {architecture: {alpha: 0.5}}
      α = 1: {architecture: {alpha: 1}}
      softplus: {architecture: {activation: softplus}}
      softplus, α = 1: {architecture: {activation: softplus, alpha: 1}}
      linear gate: {architecture: {gate: linear}}
      tanh gate: {architecture: {gate: tanh}}
      uniform weights: {architecture: {initial_weights: uniform}}
      linear gate, uniform weights: {architecture: {gate: linear, initial_weights: uniform}}
      Adam's weight decay: {optimiser: {weight_decay: 0.1}}
      weighted loss: {loss: weighted_error}
      strong stimuli: {task: {strengths: [0.25, 0.5, 1]}}
      first pass: {criterion: {held_checks: 1}}
      no grace: {criterion: {grace_ms: 0}}
      choice only: {criterion: {scoring: choice}}
      loss criterion: {criterion: {measure: loss}}

laptop:
  seeds: 10
  criterion: {max_updates: 5000}
  controls_max_seeds: 5
  sensitivity: {max_seeds: 5, max_updates: 2000, pilot_seeds: 2}
