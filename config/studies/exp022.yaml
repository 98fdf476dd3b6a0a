# The training families of pinglab's exp022. Each changes one thing in the `ping` study's settings.
# Values are from that experiment unless marked "ours".
paper:
  seeds: 3
  first_seed: 42                   # rasters show this seed
  families: [full_data, ceiling, gaba, step, trainable_loop, variable_rate, input_scale]
  full_data: {pool_images: 60000, validation_images: 6000}      # TR-01
  ceilings_hz: [1, 2.5, 5, 10, 25]                              # TR-02
  without_ceiling: true                                         # beside those, ping's own networks
  tau_gaba_ms: [4.5, 6, 9, 12, 18, 27]                          # TR-03
  dt_ms: [0.05, 0.1, 0.2, 0.3, 0.6]                             # TR-04
  initial_strengths: [0, 0.1, 1]                                # TR-05, beside the frozen loop
  variable_rate:                                                # TR-06
    rates_hz: [0.5, 0.75, 1, 1.5, 2, 3, 5, 7.5, 10, 15, 25]
    readout: {score: spikes, weight_mean: 0.05, weight_sd: 0.04}
    raster_rate_hz: 5
  input_scale: {means_us: [0.05, 0.1, 0.3, 0.9], ceiling_hz: 1} # TR-07
  band_hz: [5, 150]                # ours, as in exp023: where a spectral peak is sought
  one_seed: []                     # conditions to train on the first seed alone, as in [2.5 Hz, variable]

laptop:
  families: []                     # one network takes minutes; name a family to train it
