# A cognitive task from reward. In the tasks' source an early choice costs 1 and ends the trial
# (`aborts`). An arm learns under that, so the study keeps it. With `fails`,
# the trial goes on.
scale: paper
sweeps:
  reward_abort:
    study: reinforcement
    first_seed: 9000
    seeds: 1
    set: {environment: multisensory, goal: {max_updates: 10000}}
    vary:
      coupling: [multiplicative, additive]
      environments.multisensory.environment.arguments.payoff.early: [aborts, fails]
      architecture.initial_weights: [kaiming, uniform]
