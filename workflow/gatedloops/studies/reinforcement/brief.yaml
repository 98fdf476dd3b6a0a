# Changes to tiny.yaml that `make lock` also runs, so that each goal is met on the way.
- usual: {optimiser: {learning_rate: 0.02}, goal: {episodes: 32, max_updates: 12}}
  cognitive: {goal: {level: 10, max_updates: 12}}
  environments: {cart_pole: {goal: {level: 28}}}
