#import "/values.typ": *

#let example = setting("cognitive.first_seed")
#let forced(table, delay) = {
  let score(coupling) = rounded(mean(values(table, "forced_accuracy", coupling: coupling, delay_ms: delay)))
  [Our accuracies count a network that keeps fixating as wrong. Made to choose a side after #grouped(delay)~ms, additive networks scored #score("additive")~% and multiplicative ones #score("multiplicative")~%.]
}

== Learning speed on the cognitive tasks

The paper's headline is that multiplicative coupling converges 2 to 10 times sooner than additive coupling.
We trained both on #counted(seeds("cognitive/tasks"), "seed") (@fig1\b), and repeated the comparison over batch sizes (@fig1\c, @ed1) and over readings of the unstated settings (@sensitivity).
#if setting("cognitive.criterion.measure") == "accuracy" [
  The criterion asks only for the right choice, which some networks reach very early: the quickest run took #counted(least(values("cognitive/tasks", "updates")), "update").
  A ratio of such times mostly measures the criterion.
]
We draw no conclusion about the headline: the ratios in those figures and in @ledger, and their verdicts, rest on a criterion that is being revised.

A sigmoid gate shrinks the recurrent weights even before it carries any information, and the paper shows no network without feedback on these tasks.
@controls therefore sets further arms beside the multiplicative one, under the same criterion.

#plate("fig1")[
  *Learning speed (their Fig. 1).* Additive coupling is blue and multiplicative orange.
  *a*~The circuit.
  *b, c*~Updates to the criterion (_n_ = #seeds("cognitive/tasks"), rank-sum tests). #seed-marks Numbers are additive over multiplicative means; the paper reports 2 to 10 in *b*.
  *d*~Integration: every seed, with the mean and its standard error (_n_ = #seeds("integration/convergence")). The dotted line is the ideal observer.
  *e*~Accuracy with a delay of noise (paired _t_-tests).
  *f-i*~The self-gated network (orange), its vanilla twin (grey) and our controls, drawn as in *d* (rank-sum tests; the text gives _n_). The dashed line is the published plateau.
]

#plate("ed1")[*A small batch (their ED 1).* Updates to the criterion (_n_ = #seeds("cognitive/small_batch"), rank-sum tests). #seed-marks]

#plate("sensitivity")[
  *The ratio under each reading of the unstated settings.*
  *a*~Additive over multiplicative mean updates, with 95~% intervals (_n_ = #grouped(most(values("cognitive/sensitivity", "n")))). Filled points have _q_ < 0.05 in rank-sum tests, and crosses mark arms that both never converged. The dashed line is the least published speed-up.
  *b*~The pilot seeds on which each arm's learning rate (star) was chosen.
  *c*~The same ratio, in epochs, for the integration task (_n_ = #grouped(most(values("integration/ratios", "n")))).
]

#plate("controls")[
  *Controls.*
  *a*~Updates to the criterion (_n_ = #seeds("cognitive/controls")). #seed-marks
  *b*~Each arm's mean over the multiplicative one's, with 95~% intervals. Filled points have _q_ < 0.05 in rank-sum tests.
]

== Random projections, and dynamics in the delay

With the projections to and from the relay frozen and sparse, the updates needed relative to trained, dense ones were #finding("fig2a_frozen")\; at a sparsity of 0.8 relative to 0.2, they were #finding("fig2a_sparsity") (@fig2\a).
A relay of 16 units needed #overview("fig2c") the updates of one of 128 (@fig2\c).

The paper shows the remaining results by example. We drew the first seed, and measured every seed.
Over training, the share of the rates' variance that lies between the two classes changed by #finding("fig2b_separation") (@fig2\b), and that of the gate $h h^top$ by #finding("gate_structure") (@gate_structure).
From one update to the next, additive trajectories changed #finding("video1_smoothness") as much as multiplicative ones (@video1).

Each of the following is the multiplicative mean less the additive one, and the paper implies that each is positive (@fig2\d-g).
- The peak of velocity in a delay of 300~ms, relative to that late in the stimulus: #finding("fig2d_bump").
- Velocity at the end of a delay of 900~ms, relative to its peak: #finding("fig2e_settling").
- The oscillation index in that delay: #finding("fig2e_oscillation")\; and in one of 1,800~ms: #finding("fig2f_oscillation").
- The share of units with repeated peaks in a delay of 1,800~ms: #finding("fig2g_repeats").
- Accuracy after a delay of 900~ms: #finding("fig2e_accuracy").
#let probed = setting("cognitive.probes.delays_ms")
#forced("cognitive/delays", probed.at(calc.quo(probed.len(), 2)))
#let longest = calc.max(..probed)
#let indices(coupling) = values("cognitive/delays", "oscillation", coupling: coupling, delay_ms: longest)
Over #grouped(longest)~ms, the oscillation index, which nears 1 on a limit cycle, was #span(indices("multiplicative")) in multiplicative networks and #span(indices("additive")) in additive ones.

After training on the strongest stimulus alone, multiplicative less additive accuracy after delays of 400, 500 and 900~ms was #finding("ed5a_400"), #finding("ed5a_500") and #finding("ed5a_900") (@ed5).
Additive accuracy after 900~ms was #finding("ed5a_chance").
#forced("cognitive/robustness", calc.max(..setting("cognitive.probes.robustness_delays_ms")))
From a delay of 300~ms to one of 900~ms, the classes' share of variance changed by #overview("ed5b_merging").
The state's drift over the longer delay, relative to its norm, differed by #finding("ed5b_drift"), multiplicative less additive.

#plate("fig2")[
  *Random projections and delay dynamics (their Fig. 2).*
  *a, c*~Multiplicative networks with frozen, sparse projections (_n_ = #seeds("cognitive/sparsity")\; means with standard errors and rank-sum tests in *c*).
  *b*~Multiplicative seed #example through training, in its final principal components. Trials run from the star to the dot, green for left and pink for right.
  *d-f*~Noise-free trajectories of that seed and their velocity, with the delay shaded.
  *g*~Its units in the longest delay, each scaled to its own range.
  *h*~Recorded cells.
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
  *a*~Every seed, with the mean and its standard error (_n_ = #seeds("cognitive/robustness"), rank-sum tests). A network that keeps fixating scores 0, and one that guesses scores 50 (dotted).
  *b*~Trajectories of seed #example.
]
