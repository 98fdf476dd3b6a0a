seeds: 2
usual: {architecture: {units: 8, feedback_units: 4}, goal: {episodes: 16, max_updates: 3}}
cognitive: {architecture: {units: 8, feedback_units: 4}, goal: {max_updates: 3}}
environments: {mountain_car: &short {goal: {max_updates: 3}}, cart_pole: *short}
test_updates: 3
test_episodes: 4
