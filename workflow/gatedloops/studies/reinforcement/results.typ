#import "/values.typ": *

#let tasks = rows("reinforcement/tasks")
#let solved(runs, coupling) = converged(runs.filter(row => row.coupling == coupling))
#let unsolved = tasks.map(row => row.environment).dedup().filter(name => {
  rows("reinforcement/tasks", environment: name, coupling: "additive").all(row => row.converged != "True")
})
#let varied = rows("reinforcement/ratios").filter(row => row.variant != "primary")

== Reinforcement learning

The paper reports that multiplicative agents learn the cognitive tasks from reward 5 to 8 times faster, and two control tasks 1.4 and 1.75 times faster.
Agents learned by advantage actor-critic (@fig3, @reinforcement_learning).
On the cognitive tasks, with #counted(seeds("reinforcement/tasks"), "seed"), additive over multiplicative updates were #overview("fig3b").
The criterion was met by #solved(tasks, "additive") additive runs and #solved(tasks, "multiplicative") multiplicative ones.
A run that does not meet it is censored at the cap.
#if unsolved.len() > 0 [On #counted(unsolved.len(), "task") no additive run converged, so there the ratio is only a lower bound, and says as much about that arm's failure as about the gate.]
#for name in varied.map(row => row.variant).dedup() [
  #let (own, runs) = (varied, rows("reinforcement/runs")).map(found => found.filter(row => row.variant == name))
  With #if not name.ends-with("s") [a ]#name (@reinforcement_learning\b), #solved(runs, "additive") additive and #solved(runs, "multiplicative") multiplicative runs converged, and the ratio on #counted(own.len(), "task") was #span(column-of(own, "effect"))×#if own.any(row => row.bound != "") [, with censored runs counted at the cap].
]

On mountain car the ratio was #finding("fig3e_usual"), and with a small batch #finding("fig3e_small").
After #grouped(setting("reinforcement.test_updates")) updates for both arms, in #setting("reinforcement.test_episodes") new episodes, multiplicative less additive successes were #finding("fig3f_successes").
On cart-pole the ratio was #finding("fig3h_cart_pole").

#plate("fig3")[
  *Reinforcement learning (their Fig. 3).* Additive coupling is blue and multiplicative orange.
  *b, e, h*~Updates to the criterion. #seed-marks
  The seeds number #seeds("reinforcement/tasks"), #seeds("reinforcement/mountain_car") and #seeds("reinforcement/cart_pole") (rank-sum tests).
  The paper reports ratios of 5 to 8, 1.4 and 1.75. A diamond is the additive median over the least published ratio, with an arrow if that median is censored.
  *d*~The critic of multiplicative seed #setting("reinforcement.first_seed"), after each state was held for ten steps, with its first test episode from the dot to the cross.
  *f*~A point is an agent. Those of *d* and *f* all trained equally long.
]

#plate("reinforcement_learning")[
  *Learning from reward.* *a*~Every run, until it converged or reached the cap.
  *b*~Additive over multiplicative updates, with 95~% intervals, in colours that say whether each is for the published size. The lenient payoff ignores an early choice after a cost of 0.1, and charges nothing for a miss. Uniform weights are PyTorch's default. Filled points have _q_ < 0.05 in rank-sum tests, and the dashed line is the least published ratio. A task that already has a variant's setting repeats its primary runs.
]
