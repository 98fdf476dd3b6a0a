seeds: 2
gains: [1]
probe_updates: [2]
search: {pilot_seeds: 1, gains: [0.25, 1], rate_factors: [16]}
mistuned_max_seeds: 1
reward: {max_seeds: 1}
mnist: {max_seeds: 1, max_epochs: 1}
