#import "/values.typ": *

#let (usual, cognitive) = ("usual", "cognitive").map(key => setting("reinforcement." + key))
#let level(path) = stated(setting("reinforcement." + path + ".goal.level"))

== Cognitive and control tasks from reward

Adam ran at a rate of #usual.optimiser.learning_rate on batches of #usual.optimiser.batch_size, with $gamma$ = #usual.objective.discount, $lambda$ = #usual.objective.critic_weight and $beta$ = #usual.objective.entropy_weight.
A run had converged once a window of #usual.goal.episodes training episodes was #level("cognitive")~% correct, reached the mountain car's goal in #level("environments.mountain_car")~% of cases, or balanced the pole for #level("environments.cart_pole") of 200 steps on average.
Cart-pole and mountain car are Gymnasium's @gymnasium, with the paper's third action, limits and shaped reward. Under that reward every episode passes the paper's test of success, so we count reaching the goal.
Every cognitive trial has the paper's 1 step of fixation, 25 of stimulus and 10 for the decision, so here DM fixed has no delay and DM RT no early answer. It is correct only if fixation was held until then.
The paper gives no payoff for these tasks, so we took those of the tasks' sources. Breaking fixation ends the trial and costs 1, as does never choosing @song. In Go/NoGo an early choice costs 0.1 and the trial goes on, and an error or a miss costs 0.5 @neurogym.
Initial weights are Kaiming's normal ones. With them, both arms always responded in pilots of Go/NoGo, so there we used the uniform ones that PyTorch names after him.
The cognitive tasks and cart-pole have the paper's one-step advantage. With it, neither arm learned mountain car in a search over initial weights, scales of reward and learning rates, so there $kappa$ = #usual.objective.trace_decay.
The control tasks' activation (#raw(usual.architecture.activation)), step ($alpha$ = #usual.architecture.alpha) and scales of input and reward are not stated, and we chose values at which both arms learned on pilot seeds.

#let departures = (
  ([Fig. 3], [The criteria of learning, and the payoffs of the cognitive tasks' sources. On mountain car, a multi-step advantage and a scaled reward.], [Those criteria and payoffs are not stated. Neither arm learned mountain car with the one-step advantage.]),
)
