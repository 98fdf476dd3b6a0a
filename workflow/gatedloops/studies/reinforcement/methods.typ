#import "/values.typ": *

#let (usual, cognitive) = ("usual", "cognitive").map(key => setting("reinforcement." + key))
#let level(path) = stated(setting("reinforcement." + path + ".goal.level"))

== Cognitive and control tasks from reward

Adam ran at a rate of #usual.optimiser.learning_rate on batches of #usual.optimiser.batch_size, with $gamma$ = #usual.objective.discount, $lambda$ = #usual.objective.critic_weight and $beta$ = #usual.objective.entropy_weight.
A run had converged once a window of #usual.goal.episodes training episodes was #level("cognitive")~% correct, reached the mountain car's goal in #level("environments.mountain_car")~% of cases, or balanced the pole for #level("environments.cart_pole") of 200 steps on average.
Cart-pole and mountain car are Gymnasium's @gymnasium, with the paper's third action, limits and shaped reward. Under that reward every episode passes the paper's test of success, so we count reaching the goal.
In pilots of a few thousand updates at most, $kappa = 0$ let neither arm learn Go/NoGo or cart-pole at the paper's learning rate, or mountain car at ten times that rate. For those three we used $kappa$ = #usual.objective.trace_decay\; the other tasks had $kappa$ = #cognitive.objective.trace_decay.
The control tasks' activation (#raw(usual.architecture.activation)), step ($alpha$ = #usual.architecture.alpha) and scales of input and reward are not stated, and we chose values at which both arms learned on those seeds.
