# The one setting of mountain_car.yaml at which a one-step agent now and then reached the goal, for
# ten times the updates that the multi-step advantage needs.
scale: paper
sweeps:
  mountain_car_long:
    study: reinforcement
    first_seed: 9000
    seeds: 1
    set:
      environment: mountain_car
      environments.mountain_car.environment.reward_scale: 0.001
      objective: {trace_decay: 0}
      goal: {max_updates: 12000}
    vary:
      coupling: [multiplicative, additive]
