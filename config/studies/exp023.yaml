# The untrained circuit. Values are from pinglab's exp023 unless marked "ours".
paper:
  seeds: 10                      # ours; the original has one
  first_seed: 42                 # the original's; rasters and traces show this seed
  circuit:
    inputs: 1024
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
    duration_ms: 400
    input_mean_us: 1.5           # expected total input conductance onto one E cell
    input_sd_us: 0.3
    input_sparsity: 0.95         # share of input weights that start at zero
    inhibition_ratio: 2          # I to E conductance, relative to E to I
  loop_off: {loop_strength: 0, input_rate_hz: 5}
  loop_on: {loop_strength: 1.5, input_rate_hz: 45}
  band_hz: [5, 150]              # where the spectral peak is sought
  drive_rates_hz: [2, 5, 10, 20, 40, 70, 100]

laptop: {}
