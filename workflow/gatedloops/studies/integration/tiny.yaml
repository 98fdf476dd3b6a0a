seeds: 3
optimiser: {epochs: 2}
training_sequences: 16
test_sequences: 20
variance_draws: 5
