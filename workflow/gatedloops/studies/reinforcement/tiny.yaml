seeds: 2
usual: {architecture: {units: 8, feedback_units: 4}, goal: {episodes: 16, max_updates: 3}}
cognitive: {architecture: {units: 8, feedback_units: 4}, goal: {max_updates: 3}}
test_episodes: 4
