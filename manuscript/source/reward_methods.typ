#import "/values.typ": *

== Learning from reward

The gated circuit's outputs are the logits of a policy $pi$ and a value $V$. Each update plays a batch of whole episodes from a zero state, and descends their mean of
$ sum_t [-A_t ln pi_t (a_t) + lambda A_t^2 - beta H(pi_t)], quad A_t = sum_(k >= 0) (gamma kappa)^k delta_(t+k), quad delta_t = R_t + gamma V_(t+1) - V_t. $
The actor's $A$ and the critic's target are held constant. $V$ is 0 after a terminal step, and is kept after a time limit. The paper's advantage has $kappa = 0$.
In a cognitive task, a correct choice earns 1 and ends the trial. A choice made too early is penalised and ignored, and so an agent can pass the criterion while still breaking fixation.
The paper gives no criterion, so we fixed one before comparing the arms.

#if ran("reinforcement") [
  #let (usual, cognitive, places) = ("usual", "cognitive", "environments").map(key => setting("reinforcement." + key))
  *Cognitive and control tasks.* Adam ran at a rate of #usual.optimiser.learning_rate on batches of #usual.optimiser.batch_size, with $gamma$ = #usual.objective.discount, $lambda$ = #usual.objective.critic_weight and $beta$ = #usual.objective.entropy_weight.
  A run had converged once a window of #usual.goal.episodes training episodes was #cognitive.goal.level~% correct, reached the mountain car's goal in #places.mountain_car.goal.level~% of cases, or balanced the pole for #places.cart_pole.goal.level of 200 steps on average.
  Cart-pole and mountain car are Gymnasium's @gymnasium, with the paper's third action, limits and shaped reward. Under that reward every episode passes the paper's test of success, so we count reaching the goal.
  In pilots of a few thousand updates at most, $kappa = 0$ let neither arm learn Go/NoGo or cart-pole at the paper's learning rate, or mountain car at ten times that rate. For those three we used $kappa$ = #usual.objective.trace_decay\; the other tasks had $kappa$ = #cognitive.objective.trace_decay.
  The control tasks' activation (#raw(usual.architecture.activation)), step ($alpha$ = #usual.architecture.alpha) and scales of input and reward are not stated, and we chose values at which both arms learned on those seeds.
]

#if ran("pfc_md") [
  #let (design, dale, taught, paid) = ("architecture", "dale", "supervised", "rewarded").map(key => setting("pfc_md." + key))
  *The PFC-MD circuit.* Of #design.units PFC units, #rounded(100 * dale.excitatory_share)~% were excitatory, and only these reached the #design.feedback_units MD units. Each weight is its source's sign times an absolute value.
  The arms share their draws, but $B$ is scaled for each: so that $h$ starts near 1 when it multiplies, and so that $B A$ has a spectral radius of #dale.loop_radius when it adds. One scale for both would make one arm explode.
  Inhibition started at #dale.inhibition times excitation in both arms, because balanced multiplicative networks often exploded on pilot seeds.
  In the cued task, a majority of low or high pulses says whether to report a visual or an independent auditory target.
  Supervised training ran to #taught.criterion.accuracy~% correct, with batches of #taught.optimiser.batch_size in the first context and #taught.switch_batch_size after a switch; all weights kept learning.
  Rewarded training ($kappa$ = #paid.objective.trace_decay, $beta$ = #paid.objective.entropy_weight, rate #paid.optimiser.learning_rate, chosen by both arms' pooled speed on pilot seeds) ran until a window of #paid.goal.episodes trials was #paid.goal.level~% correct.
  The rule was then reversed for #grouped(paid.switch_updates) updates. Switch latency is the number of trials until a window is #paid.latency_level~% correct; a network that never learned the first rule is censored.
  No state carries over between trials, so networks switch by changing their weights, and Go/NoGo needs no feedback period.
]
