# Zhang et al. 2025, Fig. 3. "Pilot" marks what we chose on separate seeds so that both arms learn.
paper:
  seeds: 30
  first_seed: 1000               # the value map shows this seed
  usual:                         # for the control tasks, and for an environment of your own
    max_seeds: null
    environment:
      reward_scale: 0.01         # pilot; it brings values to about 1
    architecture:
      units: 64                  # Fig. 3e and g
      feedback_units: 32
      activation: tanh           # not stated; pilot. Under ReLU, activity explodes in long episodes
      gate: sigmoid
      alpha: 0.5                 # not stated; pilot
      noise_sd: 0                # not stated
    objective:
      discount: 0.99             # Methods
      trace_decay: 0.95          # not the paper's 0: docs/searches/mountain_car.yaml
      critic_weight: 1           # Methods
      entropy_weight: 0.001      # Methods
    optimiser:
      batch_size: 16             # episodes; Fig. 3b
      learning_rate: 1e-4        # Methods
      clip_norm: 0.9             # Methods
    goal:                        # the paper gives no criterion
      episodes: 1024             # 64 updates, so that the level must hold
      max_updates: 5000          # a run that gets here is censored
  cognitive:                     # what differs for the five cognitive tasks
    max_seeds: 10                # Fig. 3b
    environment:
      reward_scale: 1
      arguments:                 # not stated; Song et al. 2017
        payoff: {early: aborts, early_penalty: 1, miss_penalty: 1}
    architecture: {units: 128, feedback_units: 64, activation: relu, alpha: 0.2, noise_sd: 0.05}
    objective: {trace_decay: 0}  # Methods
    goal: {measure: success, level: 90, max_updates: 80000}
  environments:                  # Methods give every task 1 + 25 steps, and then 10 for the decision
    go_nogo:
      environment:
        id: gatedloops/GoNoGo-v0
        arguments:               # NeuroGym
          payoff: {early: fails, early_penalty: 0.1, error_penalty: 0.5, miss_penalty: 0}
      architecture: {initial_weights: uniform}  # pilot. PyTorch's form of Kaiming's
    dm_fixed: {environment: {id: gatedloops/DMFixed-v0, arguments: {task: {delay_ms: 0}}}}
    dm_rt: {environment: {id: gatedloops/DMRT-v0, arguments: {task: {kind: dm_fixed}}}}
    multisensory: {environment: {id: gatedloops/Multisensory-v0}}
    mante: {environment: {id: gatedloops/Mante-v0}}
    mountain_car:
      max_seeds: 15              # Fig. 3e
      environment: {id: gatedloops/MountainCar-v0, input_scale: [1, 50]}  # the scales are pilot
      goal: {measure: success, level: 90, max_updates: 20000}
    cart_pole:
      environment: {id: gatedloops/CartPole-v0, input_scale: [1, 1, 5, 1]}
      objective: {trace_decay: 0}  # Methods
      goal: {measure: return, level: 195, max_updates: 20000}  # of 200 steps, as in Gymnasium
  small_batch: 4                 # Results mention "a small minibatch size" for mountain car
  test_updates: 2500             # of the agents in Fig. 3d and f; twice the usual time to the goal
  test_episodes: 100             # Fig. 3f
  variants:                      # ours
    lenient payoff:
      environment: {arguments: {payoff: {early: ignored, early_penalty: 0.1, miss_penalty: 0}}}
    uniform weights: {architecture: {initial_weights: uniform}}
    multi-step advantage: {objective: {trace_decay: 0.95}}
  variant_tasks: [go_nogo, dm_fixed, dm_rt, multisensory, mante]
  variants_max_seeds: null
  controls: []                   # ours; further couplings, such as <file>.py:<name>

laptop:
  seeds: 5
  cognitive: {goal: {max_updates: 20000}}
  variants: {multi-step advantage: false}
  variant_tasks: [mante]
  variants_max_seeds: 4
  environments: {mountain_car: {max_seeds: 4}}
