# Zhang et al. 2025, Fig. 7 and ED 9. "Pilot" marks what we chose on a separate seed.
paper:
  seeds: 20                      # Fig. 7b
  first_seed: 0                  # examples show this seed
  task:
    shape: circle
    radius_m: 1.3                # Methods
    start_share: 1               # Methods say 0.5, which leaves most of the arena unvisited
    steps: 10                    # Methods, of 20 ms each
    speed: 0.8                   # m/s; ours, so that a path must be integrated
    speed_spread: 0.125          # Methods: 0.01 of 0.08 m/s
    turn_sd: 11.5                # rad/s; Methods say rad
    places: 512                  # Methods
    field_sd_m: 0.12             # Methods
  areas:
    units: 512                   # Methods
    block: 16                    # Methods
    tau_ms: 30                   # Methods, which also say 100
    noise_sd: 0.05               # Methods
    gate: sigmoid                # Results, for signed weights. Under a linear one, activity explodes
    recurrent_gain: 1            # Methods say 0, at which a gated EC gets no gradient
    input_sd: 0.1                # not stated; pilot
    start_sd: 2                  # not stated; pilot
    loop_radius: 0.3             # not stated
  optimiser: {batch_size: 32, learning_rate: 5e-4, clip_norm: 1}  # the rate is Methods' default
  weight_penalty: 1e-4           # Methods
  updates: 1500                  # not stated; a run that has not converged by then is censored
  test_paths: 200
  baseline_share: 0.5            # ours: converged at half the error of staying at the start
  stated_speed: 0.08             # Methods
  controls_max_seeds: 5          # for the stated speed and the linear gate
  square_radius_m: 1.1           # not stated; Sorscher et al. 2023
  square_updates: 400
  survey: {paths: 3000, bins: 26}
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
  areas: {units: 256}
  optimiser: {learning_rate: 1e-3}
  updates: 1000
  controls_max_seeds: 1
  square_updates: 300
  survey: {paths: 1500}
  replay: {repeats: 1}
