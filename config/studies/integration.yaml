# Zhang et al. 2025, Fig. 1d-e, ED 2 and Supplementary Notes 4 and 7.
# Values are from their Methods unless marked.
paper:
  seeds: 30
  first_seed: 0
  task:
    length: 50
    largest_mean: 0.12
    noise_divisor: 750           # not stated; Aitken and Mihalas 2023
    noise_is: variance           # which keeps the signal-to-noise ratio the same at every length
    go: 1                        # not stated
  architecture:
    units: 3
    feedback_units: 3
    activation: sigmoid
    gate: sigmoid
    alpha: 0.05                  # dt = 0.1, τ = 2
    noise_sd: 0
    initial_weights: 0.1         # read as the SD
    output_gain: 0.4             # not stated
  optimiser:
    epochs: 30                   # not stated
    batch_size: 4
    learning_rate: 0.01          # not stated; see centred_readout
    clip_norm: 1                 # not stated
  # Ours. Without it, both arms end 10 points or more below the ideal observer at learning rates of
  # 0.001, 0.01 and 0.1 (pilot seeds 1000 and 1001). With it, 0.01 has the best final accuracy over
  # both arms together.
  centred_readout: true
  training_sequences: 800
  test_sequences: 200
  test_lengths: [50, 100, 200]
  margin: 3                      # points from the ideal observer; not stated
  long_step_alpha: 0.2           # dt = 0.4
  delays: [0, 20, 40, 80]        # steps
  internals_delay: 50            # steps
  embedding_components: 10
  embedding_perplexity: 10
  variance_draws: 200            # ours; networks drawn for each seed
  controls: []                   # ours; further couplings, such as <file>.py:<name>

laptop:
  seeds: 10
