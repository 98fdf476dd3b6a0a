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
#if unsolved.len() > 0 [On #counted(unsolved.len(), "task") no additive run converged, so there the ratio depends on the cap, and does not rule out the published one.]
A run that has fallen to 0~% in @reinforcement_learning\a may be fixating for ever. DM RT can be answered on its first step, where the two couplings hardly differ.
#if varied.len() > 0 [
  #let runs = rows("reinforcement/runs").filter(row => varied.any(v => v.variant == row.variant))
  With the variants of @reinforcement_learning\b, the ratio was #span(column-of(varied, "effect"))×, and #solved(runs, "additive") additive and #solved(runs, "multiplicative") multiplicative runs converged.
]

On mountain car the ratio was #finding("fig3e_usual"), and with a small batch #finding("fig3e_small").
In #setting("reinforcement.test_episodes") new episodes, multiplicative less additive successes were #finding("fig3f_successes").
Training stops at one rate of success for both arms, so this last measure can differ little unless runs are censored.
On cart-pole the ratio was #finding("fig3h_cart_pole").

#plate("fig3")[
  *Reinforcement learning (their Fig. 3).* Additive coupling is blue and multiplicative orange.
  *b, e, h*~Updates to the criterion. #seed-marks
  The seeds number #seeds("reinforcement/tasks"), #seeds("reinforcement/mountain_car") and #seeds("reinforcement/cart_pole") (rank-sum tests).
  The paper reports ratios of 5 to 8, 1.4 and 1.75.
  *d*~The critic of multiplicative seed #setting("reinforcement.first_seed"), after each state was held for ten steps, with its first test episode from the dot to the cross.
  *f*~A point is an agent.
]

#plate("reinforcement_learning")[
  *Learning from reward.* *a*~Every run, until it converged or reached the cap.
  *b*~Additive over multiplicative mean updates, with 95~% intervals. Filled points have _q_ < 0.05 in rank-sum tests, and the dashed line is the least published ratio. A task that already has a variant's setting repeats its primary runs.
]
