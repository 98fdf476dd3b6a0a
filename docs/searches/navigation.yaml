# The paper's zero weights within EC and CA3 and from CA1 to EC, against random ones, at each
# penalty on rates. From zero, a multiplicative circuit's `ec_recurrence` stays at exactly 0.
navigation: {updates: 300}
sweeps:
  navigation:
    study: navigation
    first_seed: 9000
    seeds: 1
    vary:
      coupling: [additive, multiplicative]
      areas: [{recurrent_gain: 0, loop_radius: 0}, {recurrent_gain: 1, loop_radius: 1}]
      rate_penalty: [0, 1, 10]
