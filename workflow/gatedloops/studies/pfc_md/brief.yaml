# Changes to tiny.yaml that `make lock` also runs, so that the criteria are met on the way.
- supervised:
    optimiser: {learning_rate: 0.02}
    criterion: {accuracy: 56, trials: 64, max_updates: 40}
  rewarded: {goal: {level: 30, episodes: 32, max_updates: 12}}
