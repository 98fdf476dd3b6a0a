# The MNIST classifiers (pinglab exp022, family TR-02 without a penalty) and their probes (exp038).
# Values are from those experiments unless marked "ours".
paper:
  seeds: 3
  first_seed: 42                 # rasters and drive probes show this seed
  images: null                   # your own in place of MNIST; see docs/data.md
  circuit:
    inputs: 784                  # with your own images, this and readout.outputs follow from them
    excitatory: {count: 1024, capacitance_nf: 1.0, leak_us: 0.05, refractory_ms: 1.2}
    inhibitory: {count: 256, capacitance_nf: 0.5, leak_us: 0.10, refractory_ms: 0.6}
    rest_mv: -65                 # leak reversal and initial voltage
    reset_mv: -65
    threshold_mv: -50
    excitatory_reversal_mv: 0
    inhibitory_reversal_mv: -80
    tau_ampa_ms: 2               # input to E, and E to I
    tau_gaba_ms: 6               # I to E
    dt_ms: 0.1
    duration_ms: 200
    input_mean_us: 0.9           # expected total input conductance onto one E cell
    input_sd_us: 0.09
    input_sparsity: 0.95         # share of input weights that start at zero
    inhibition_ratio: 2          # I to E conductance, relative to E to I
  readout:
    outputs: 10
    tau_ms: 2
    weight_mean: 1.12060546875   # of the initial weights, dimensionless
    weight_sd: 0.8349609375
    gradient_damping: 1000       # their code, for COBA too; their prose says 1
    score: voltage               # an output's mean voltage; or spikes, its count
  task:
    pool_images: 7000
    validation_images: 700
    validation_encodings: 3
    peak_rate_hz: 25
    variable_rates_hz: []        # if any are given, each presentation draws its peak from them
    ceiling_hz: null             # an E rate above it is penalised
    ceiling_weight: 0.041        # per Hz²
  optimiser:
    epochs: 50
    batch_size: 256
    learning_rate: 4e-4
    clip_norm: 1
  trained_loop: {strength: 1, max_seeds: null, max_epochs: null}
  probes:
    test_images: 1000
    sweep_strengths: [0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1]
    raster_strengths: [0, 0.2, 0.4, 0.6, 0.8, 1]
    raster_cells: [200, 64]      # E and I cells shown
    grouping_images: 32          # ours
    grouping_bin_ms: 2           # ours; one AMPA time constant
    uniform_rates_hz: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 14, 16, 18, 20, 25, 30, 35, 40, 50, 60, 70, 80, 90, 100]
    uniform_trials: 32
    image_peak_rates_hz: [0, 2.5641, 5.1282, 7.6923, 10.2564, 12.8205, 15.3846, 17.9487, 20.5128, 23.0769]  # 100 j / 39

laptop:
  trained_loop: {max_seeds: 1, max_epochs: 25}
