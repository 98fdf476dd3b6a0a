# Zhang et al. 2025, Fig. 1d-e, ED 2 and Supplementary Notes 4 and 7.
# Values are from their Methods unless marked.
paper:
  seeds: 30
  first_seed: 2000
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
    epochs: 100                  # not stated; five times the 20 that additive networks need there
    batch_size: 4
    learning_rate: 5e-4
    clip_norm: 1                 # not stated
  loss: squared_error            # at the last step, which is not stated; or cross_entropy
  weight_penalty: 0.1            # times mean(w²) of W and W_out, as in the cognitive tasks
  # Ours: how the readout's bias is written. Without it, the accuracy of both arms keeps falling
  # back to 50 % (the variant `uncentred`).
  centred_readout: true
  training_sequences: 800
  test_sequences: 200
  test_lengths: [50, 100, 200]
  margin: 3                      # points from an observer with the units' leak; not stated
  held_epochs: 3                 # ours; so that one lucky epoch is not enough
  long_step_alpha: 0.2           # dt = 0.4
  delays: [0, 20, 40, 80]        # steps
  internals_delay: 50            # steps
  embedding_components: 10
  embedding_perplexity: 10
  variance_draws: 200            # ours; networks drawn for each seed
  controls: []                   # ours; further couplings, such as <file>.py:<name>

laptop:
  seeds: 10
