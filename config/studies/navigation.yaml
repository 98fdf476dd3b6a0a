# Zhang et al. 2025, Fig. 7 and ED 9. "Pilot" marks what we chose on separate seeds.
paper:
  seeds: 20                      # Fig. 7b
  first_seed: 2000               # examples show this seed
  task:
    shape: circle
    radius_m: 1.3                # Methods
    start_share: 0.5             # Methods
    steps: 10                    # Methods, of 20 ms each
    speed: 0.08                  # m/s; Methods
    speed_spread: 0.125          # Methods: 0.01 of 0.08 m/s
    turn_sd: 11.5                # rad/s; Methods say rad
    places: 512                  # Methods
    field_sd_m: 0.12             # Methods
  areas:
    units: 512                   # Methods
    block: 16                    # Methods
    tau_ms: 30                   # Methods, which also say 100
    noise_sd: 0.05               # Methods
    gate: linear                 # Methods
    recurrent_gain: 1            # Methods say 0, at which a gated EC gets no gradient
    loop_radius: 1               # the same
    input_sd: 0.1                # Methods say 0; pilot
    start_sd: 2                  # not stated; pilot
  optimiser: {batch_size: 32, learning_rate: 5e-4, clip_norm: 1}  # the rate is Methods' default
  weight_penalty: 1e-4           # Methods
  rate_penalty: 10               # ours; pilot. Without it the gated circuit keeps overflowing
  updates: 800                   # not stated; a run that has not converged by then is censored
  test_paths: 200
  goal: {error_cm: 6, held_checks: 3}  # ours: half of a place field's SD
  roaming: {speed: 0.8, start_share: 1, updates: 2000}  # ours; a stated path is 1.6 cm long
  controls_max_seeds: 5          # for no penalty, the bounded gate, additive roaming and the square
  square_radius_m: 1.1           # not stated; Sorscher et al. 2023
  square_updates: 400
  survey: {paths: 4000, bins: 24}
  perturbation: {paths: 100, sd: 0.5}  # ED 9b; the SD is not stated
  replay:
    starts: 250                  # Methods
    repeats: 5                   # Methods
    steps: 15                    # Fig. 7f
    taus_ms: [20, 25]            # Methods
    noise: 1                     # not stated
    remote_m: 0.3

laptop:
  seeds: 5
  first_seed: 1000
  areas: {units: 256}
  optimiser: {learning_rate: 1e-3}
  updates: 400
  roaming: {updates: 1000}
  controls_max_seeds: 1
  square_updates: 300
  survey: {paths: 2000, bins: 20}
  replay: {repeats: 1}
