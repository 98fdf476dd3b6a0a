# Zhang et al. 2025, Fig. 6 and ED 8d-h. "Pilot" marks what we chose on separate seeds.
paper:
  seeds: 20                      # Fig. 6h, k and l, and ED 8h
  first_seed: 1000               # examples show this seed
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
    activation: tanh             # one of ED 8h's two; under ReLU the gated circuit is erratic
    gate: linear                 # Methods
    noise_sd: 0.05               # not stated
    output_gain: 1.6             # not stated; pilot
    dale: {excitatory_share: 0.8, gain: 2, inhibition: 1.2, loop_radius: 2}  # the scales are pilot
  course:
    loss: cross_entropy          # Methods give a softmax for choices
    optimiser: {batch_size: 16, learning_rate: 5e-4, clip_norm: 1}  # the rate is Methods' default
    weight_penalty: 0.1
    # On retro-cue trials with two squares. Methods give 98 % only as an example, and the first
    # author's earlier code counts 85 % as success.
    criterion:
      {measure: accuracy, accuracy: 85, loss: 0.1, trials: 512, held_checks: 3, max_updates: 20000}
  other_activations: [relu]      # ED 8h
  other_anatomy:                 # pilot: unbounded rates must start small under a linear gate
    ppc: {input_gain: 0.1}
    pfc: {input_gain: 0.05}
    noise_sd: 0.005
    output_gain: 25
    dale: {gain: 3, inhibition: 1.5, loop_radius: 3}
  comparison_max_seeds: null     # for the two controls and the other activations
  geometry:
    trials: 512                  # not stated
    components: 3                # not stated; Methods take three for the planes
    tuned_share: 0.5             # not stated
    gains: [0.25, 0.5, 0.75, 1.5, 2]  # Fig. 6k and l; not stated
  decoding: {trials: 512, folds: 5, repeats: 20}  # Methods
  decoding_max_seeds: 10         # Fig. 6c and d
  activated: 2                   # not stated
  suppressed: 0.5                # not stated
  controls: []                   # ours; further couplings, such as <file>.py:<name>

laptop:
  seeds: 5
  anatomy: {units: 96}
  course: {optimiser: {learning_rate: 1e-3}, criterion: {max_updates: 8000}}
  decoding: {trials: 256, repeats: 1}
