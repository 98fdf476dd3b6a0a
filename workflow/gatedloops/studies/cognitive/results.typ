#import "/values.typ": *

#let example = setting("cognitive.first_seed")
#let whole(table, delay) = {
  let score(coupling) = rounded(mean(values(table, "accuracy", coupling: coupling, delay_ms: delay)))
  [That accuracy is of a choice between the two classes. Scored on the whole trial, fixation included, additive networks got #score("additive")~% right after #grouped(delay)~ms and multiplicative ones #score("multiplicative")~%.]
}
#let map = rows("cognitive/sensitivity")
#let support(found) = if found == () { absent } else {
  let count(kind) = found.filter(row => row.support == kind).len()
  [#count("for") for, #count("against") against and #count("undecided") undecided]
}
#let reading(variant) = support(rows("cognitive/sensitivity", variant: variant))
#let runs(coupling) = rows("cognitive/tasks", coupling: coupling)
#let overflowed(coupling) = how-many(rows("cognitive/runs", coupling: coupling), row => row.skipped_updates != "0")
#let also-additive(measure, delay) = how-many(rows("cognitive/delays", coupling: "additive", delay_ms: delay), row => row.at(measure) == "True")

#let in-brief = [On five cognitive tasks, additive networks needed #overview("fig1b") the updates of multiplicative ones, where 2 to 10 times is published.]

== Learning speed on the cognitive tasks

The paper's headline is that multiplicative coupling converges 2 to 10 times sooner than additive coupling.
We trained both on #counted(seeds("cognitive/tasks"), "seed") (@fig1\b), and repeated the comparison over batch sizes (@fig1\c, @ed1) and over readings of the unstated settings (@sensitivity).
Additive over multiplicative updates were:
- #finding("fig1b_go_nogo") on Go/NoGo\;
- #finding("fig1b_dm_fixed") on DM fixed\;
- #finding("fig1b_dm_rt") on DM RT\;
- #finding("fig1b_multisensory") on Multisensory\;
- #finding("fig1b_mante") on Mante.
#converged(runs("additive")) additive and #converged(runs("multiplicative")) multiplicative runs met the criterion before the cap.
On Mante at other batch sizes the ratio was #overview("fig1c_batch"), and on the other tasks at batch #setting("cognitive.small_batch") it was #overview("ed1").
Batch 2 took #overview("fig1c_small") the updates of batch 16.

Each cell of our map sets one task, under one reading, against a twofold speed-up: #support(map).
With each arm at its own best learning rate, the tasks are #reading("own best learning rate").
With a linear gate on PyTorch's default weights, where the paper states a sigmoid, they are #reading("linear gate, uniform weights").
With small batches, accuracy on the weakest stimuli keeps fluctuating, so the time until it holds measures steadiness as well as speed.
With strong stimuli alone the tasks are #reading("strong stimuli"), and if the first check to pass is enough, #reading("first pass").
Over the whole study, #overflowed("additive") additive and #overflowed("multiplicative") multiplicative runs had to step back from an overflow.

A sigmoid gate shrinks the recurrent weights even before it carries any information, and the paper shows no network without feedback on these tasks.
@controls therefore sets further arms beside the multiplicative one, under the same criterion.

#plate("fig1")[
  *Learning speed (their Fig. 1).* Additive coupling is blue and multiplicative orange.
  *a*~The circuit. Its feedback $h$ adds to the units, or multiplies their weights.
  *b, c*~Updates to the criterion (_n_ = #seeds("cognitive/tasks"), rank-sum tests). #seed-marks Numbers are median ratios between an additive and a multiplicative run; the paper reports 2 to 10 in *b*. A diamond is the additive median over the least of those, with an arrow if that median is censored.
  *d*~Integration: every seed, with the mean and its standard error (_n_ = #seeds("integration/convergence")). The dotted line is the ideal observer.
  *e*~Accuracy with a delay of noise (paired _t_-tests).
  *f-i*~The self-gated network (orange), its vanilla twin (grey) and our controls, drawn as in *d* (rank-sum tests; the text gives _n_). The dashed line is the published plateau.
]

#plate("ed1")[*A small batch (their ED 1).* Updates to the criterion (_n_ = #seeds("cognitive/small_batch"), rank-sum tests). #seed-marks]

#plate("sensitivity")[
  *The ratio under each reading of the unstated settings.*
  *a*~Additive over multiplicative updates, as the median ratio between runs with its 95~% interval (_n_ = #grouped(most(values("cognitive/sensitivity", "n")))). Colours say whether a cell is for the published size, against it or undecided. Filled points have _q_ < 0.05 in rank-sum tests, and crosses mark ratios that censoring leaves unknown. The dashed line is the least published speed-up.
  *b*~The pilot seeds on which each arm's learning rate (star) was chosen.
  *c*~The same ratio, in epochs, for the integration task (_n_ = #grouped(most(values("integration/ratios", "n")))).
]

#plate("controls")[
  *Controls.*
  *a*~Updates to the criterion (_n_ = #seeds("cognitive/controls")). #seed-marks
  *b*~Each arm's updates over the multiplicative one's, as median ratios between runs with 95~% intervals. Filled points have _q_ < 0.05 in rank-sum tests.
]

== Random projections, and dynamics in the delay

With the projections to and from the relay frozen and sparse, the updates needed relative to trained, dense ones were #finding("fig2a_frozen")\; at a sparsity of 0.8 relative to 0.2, they were #finding("fig2a_sparsity") (@fig2\a).
A relay of 16 units needed #finding("fig2c_trend") the updates of one of 128, as a geometric mean over the tasks (@fig2\c).

The paper shows the remaining results by example. We drew the first seed, and measured every seed.
Over training, the two classes separate (@fig2\b), and their share of the variance of the gate $h h^top$ changed by #finding("gate_structure") (@gate_structure).
From one update to the next, additive trajectories changed #finding("video1_smoothness") as much as multiplicative ones (@video1).

Each of the following is the median difference of a multiplicative from an additive network, and the paper implies that each is positive (@fig2\d, e).
- The peak of velocity in a delay of 300~ms, relative to that late in the stimulus: #finding("fig2d_bump").
- Velocity at the end of a delay of 900~ms, relative to its peak: #finding("fig2e_settling").
- Accuracy after a delay of 900~ms: #finding("fig2e_accuracy").
#whole("cognitive/delays", 900)

The paper says that multiplicative networks sometimes oscillate in a longer delay (@fig2\e-g).
The share that oscillated over 900~ms was #finding("fig2e_oscillation").
Over 1,800~ms, #finding("fig2f_oscillation") approached a limit cycle, and #finding("fig2g_repeats") had units that peak repeatedly.
Of additive networks, #also-additive("oscillates", 900), #also-additive("cycling", 1800) and #also-additive("repeats", 1800) did so.

After training on the strongest stimulus alone, multiplicative less additive mean accuracy after delays of 400, 500 and 900~ms was #finding("ed5a_400"), #finding("ed5a_500") and #finding("ed5a_900") (@ed5).
Additive accuracy after 900~ms was #finding("ed5a_chance").
#whole("cognitive/robustness", calc.max(..setting("cognitive.probes.robustness_delays_ms")))
From a delay of 300~ms to one of 900~ms, the classes' share of variance changed by #overview("ed5b_merging").
The turn of the state's direction over the longer delay differed by #finding("ed5b_drift"), multiplicative less additive.

#plate("fig2")[
  *Random projections and delay dynamics (their Fig. 2).*
  *a, c*~Multiplicative networks with frozen, sparse projections (_n_ = #seeds("cognitive/sparsity")\; medians with 95~% intervals in *c*).
  *b*~Multiplicative seed #example through training, in its final principal components. Trials run from the star to the dot, brown for left and light blue for right.
  *d-f*~Noise-free trajectories of that seed and their velocity, with the delay shaded.
  *g*~Its units in the longest delay, each scaled to its own range.
  *h*~Recorded cells, if they are supplied.
]

#plate("gate_structure")[
  *The gate and the recurrent drive.*
  *a*~Trajectories of $h h^top$ for seed #example.
  *b*~The share of its variance across trials that lies between the classes, at the end of the delay (_n_ = #seeds("cognitive/change"), signed-rank test).
  *c*~The variance of $Gamma$ at rest over draws of the initial weights (their Supplementary Note 4; _n_ = #seeds("integration/initial_variance"), signed-rank test).
]

#plate("video1")[*The last frame of the animation `figures/video1.gif` (their Supplementary Video 1).* Trajectories of seed #example, drawn as in @fig2\b.]

#plate("ed5")[
  *Longer delays than were trained (their ED 5).*
  *a*~The choice between the two classes: every seed, with the mean and its standard error (_n_ = #seeds("cognitive/robustness"), paired _t_-tests). Chance is 50 (dotted), and the diamond is the published fall of additive networks to it.
  *b*~Trajectories of the first seed, drawn as in @fig2\b.
]
