# Mountain car with the paper's one-step advantage (`trace_decay: 0`), over initial weights, scales
# of reward and learning rates. The last setting has the multi-step advantage. Activity is bounded
# by tanh, so a penalty on rates has nothing to mend.
scale: paper
sweeps:
  mountain_car:
    study: reinforcement
    first_seed: 9000
    seeds: 1
    set: {environment: mountain_car, goal: {max_updates: 4000}}
    vary:
      coupling: [multiplicative, additive]
      environments.mountain_car:
        - {objective: &one_step {trace_decay: 0}, environment: {reward_scale: 1}}
        - {objective: *one_step, environment: {reward_scale: 0.01}}
        - {objective: *one_step, environment: {reward_scale: 0.001}}
        - {objective: *one_step, architecture: {initial_weights: uniform}}
        - {objective: *one_step, optimiser: {learning_rate: 0.001}}
        - {objective: {trace_decay: 0.95}}
