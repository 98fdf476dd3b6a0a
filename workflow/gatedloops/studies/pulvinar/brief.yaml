# Changes to tiny.yaml that `make lock` also runs, so that the criterion is met on the way.
- course: {optimiser: {learning_rate: 0.02}, criterion: {accuracy: 9, trials: 64, max_updates: 30}}
