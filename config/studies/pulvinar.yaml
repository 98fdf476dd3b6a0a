# Zhang et al. 2025, Fig. 6 and ED 8d-h. "Pilot" marks what we chose on a separate seed.
paper:
  seeds: 20                      # Fig. 6h, k and l, and ED 8h
  first_seed: 0                  # examples show this seed
  task:
    fixation_ms: 80              # Methods
    shown_ms: 200                # Methods, for the squares; not stated for the cue
    delay_ms: 200                # Methods
    response_ms: 80              # Methods
    two_squares: 0.8             # not stated; pilot
    tuning: 2                    # not stated
    noise_sd: 0.1                # not stated
  anatomy:
    units: 200                   # Methods
    pulvinar_units: 64           # Methods
    ppc: {tau_ms: 80, input_gain: 1, thalamic_sparsity: 0.3}    # Methods; the gains are not stated
    pfc: {tau_ms: 40, input_gain: 0.5, thalamic_sparsity: 0.7}
    link_density: 0.2            # not stated
    activation: relu
    gate: tanh                   # pilot. The paper's is linear, under which activity explodes
    noise_sd: 0.05
    dale: {excitatory_share: 0.8, inhibition: 4, loop_radius: 0.3}  # as for the PFC-MD circuit
  course:
    loss: cross_entropy          # Methods give a softmax for choices
    optimiser: {batch_size: 16, learning_rate: 2e-3, clip_norm: 1}  # the rate is pilot
    weight_penalty: 0.1
    # On retro-cue trials with two squares. No narrow network reached Methods' 98 %, and the first
    # author's earlier code counts 85 % as success.
    criterion: {measure: accuracy, accuracy: 85, loss: 0.1, trials: 512, max_updates: 6000}
  other_activations: [tanh]      # ED 8h
  comparison_max_seeds: null     # for the two controls and the other activations
  linear_gate_max_seeds: 5       # ours
  geometry:
    trials: 512                  # not stated
    components: 2                # Methods compute two angles
    gains: [0.25, 0.5, 0.75, 1.5, 2]  # Fig. 6k and l; not stated
  decoding: {trials: 512, folds: 5, repeats: 20}  # Methods
  decoding_max_seeds: 10         # Fig. 6c and d
  activated: 2                   # not stated
  suppressed: 0.5                # not stated
  controls: []                   # ours; further couplings, such as <file>.py:<name>

laptop:
  seeds: 5
  anatomy: {units: 96}
  comparison_max_seeds: 4
  linear_gate_max_seeds: 1
  decoding: {trials: 256, repeats: 1}
  decoding_max_seeds: 4
