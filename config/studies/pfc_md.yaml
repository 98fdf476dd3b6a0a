# Zhang et al. 2025, Fig. 5. "Pilot" marks what we chose on separate seeds so that both arms learn.
paper:
  seeds: 50                      # Fig. 5b
  first_seed: 2000
  tasks:                         # periods are from Methods and the first author's earlier code
    cued:
      {kind: cued, fixation_ms: 40, stimulus_ms: 400, delay_ms: 100, target_ms: 100,
       response_ms: 100, strengths: [0.4], noise_sd: 0.1}
    go_nogo:                     # one step to respond, so that withholding is one decision
      {kind: go_nogo, fixation_ms: 40, stimulus_ms: 200, delay_ms: 0, response_ms: 20,
       strengths: [1], noise_sd: 0.1}
  architecture:
    units: 128                   # Fig. 5; Methods says 256
    feedback_units: 64           # Fig. 5
    activation: relu             # Methods
    gate: linear                 # Methods
    alpha: 0.2                   # not stated
    noise_sd: 0.05               # not stated
    output_gain: 0.4
  dale:
    excitatory_share: 0.8        # Methods
    gain: 0.4                    # not stated; about that of the first author's earlier code
    inhibition: 4                # not stated; pilot. At 1, multiplicative networks often explode
    loop_radius: 4               # not stated; docs/searches/pfc_md.yaml
  supervised:                    # as for the cognitive tasks
    optimiser: {batch_size: 16, learning_rate: 5e-4, clip_norm: 1}
    switch_batch_size: 1         # Results: trial by trial
    weight_penalty: 0.1
    criterion:
      {measure: accuracy, accuracy: 98, scoring: whole_trial, held_checks: 3, loss: 0.02,
       trials: 512, max_updates: 10000}
  rewarded:
    max_seeds: 30                # Fig. 5d-l have 10
    probabilities:               # that a correct choice pays
      cued: [0.7, 0.8, 0.9, 1]
      go_nogo: [0.7, 0.8, 0.9, 1]
    # The paper says only that these differ from Fig. 3's. The entropy and rate are pilot.
    objective: {discount: 0.99, trace_decay: 0, critic_weight: 1, entropy_weight: 0.02}
    optimiser: {batch_size: 16, learning_rate: 3e-3, clip_norm: 0.9}
    # It gives no criterion and no definition of latency. Levels are percent correct in a window.
    goal: {measure: success, level: 90, episodes: 128, max_updates: 6000}
    held_windows: 3
    switch_updates: 3000
    latency_level: 80
    small_batch: 2               # Fig. 5g
    small_batch_probability: 0.8
    small_batch_updates: 8000
  controls: []                   # ours; further couplings, such as <file>.py:<name>

laptop:
  seeds: 10
  rewarded:
    max_seeds: 5
    probabilities: {cued: [0.8, 0.9], go_nogo: [0.7, 0.9, 1]}
