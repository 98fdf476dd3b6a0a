#import "/values.typ": *

#let forced(table, delay) = {
  let score(coupling) = rounded(mean(values(table, "forced_accuracy", coupling: coupling, delay_ms: delay)))
  [Those accuracies count a network that keeps fixating as wrong. Made to choose a side after #grouped(delay)~ms, additive networks scored #score("additive")~% and multiplicative ones #score("multiplicative")~%.]
}

== Learning speed on the cognitive tasks

The paper's headline is that multiplicative coupling converges 2 to 10 times sooner than additive coupling.
We trained both on #counted(seeds("cognitive/tasks"), "seed") (@fig1\b), and repeated the comparison over batch sizes (@fig1\c, @ed1) and over readings of the unstated settings (@sensitivity).
#if setting("cognitive.criterion.measure") == "accuracy" [
  The criterion asks only for the right choice, which some networks reach very early: the quickest run took #counted(int(values("cognitive/tasks", "updates").first()), "update").
  A ratio of such times mostly measures the criterion.
]
We draw no conclusion about the headline: the ratios in those figures and in @ledger, and their verdicts, rest on a criterion that is being revised.

A sigmoid gate shrinks the recurrent weights even before it carries any information, and the paper shows no network without feedback on these tasks.
@controls therefore sets further arms beside the multiplicative one, under the same criterion.

== Random projections, and dynamics in the delay

With the projections to and from the relay frozen and sparse, the updates needed relative to trained, dense ones were #finding("fig2a_frozen")\; at the highest sparsity relative to the lowest, they were #finding("fig2a_sparsity") (@fig2\a).
The smallest relay needed #overview("fig2c") the updates of the largest (@fig2\c).

The paper shows the remaining results by example. We drew the first seed, and measured every seed.
Over training, the share of the rates' variance that lies between the two classes changed by #finding("fig2b_separation") (@fig2\b), and that of the gate $h h^top$ by #finding("gate_structure") (@gate_structure).
From one update to the next, additive trajectories changed #finding("video1_smoothness") as much as multiplicative ones (@video1).

Each of the following is the multiplicative mean less the additive one, and the paper implies that each is positive (@fig2\d-g).
- The peak of velocity in the usual delay, relative to that late in the stimulus: #finding("fig2d_bump").
- Velocity at the end of a delay three times as long, relative to its peak: #finding("fig2e_settling").
- The oscillation index in that delay: #finding("fig2e_oscillation")\; and in one twice as long again: #finding("fig2f_oscillation").
- The share of units with repeated peaks in the longest delay: #finding("fig2g_repeats").
- Accuracy after the threefold delay: #finding("fig2e_accuracy").
#let probed = setting("cognitive.probes.delays_ms")
#forced("cognitive/delays", probed.at(calc.quo(probed.len(), 2)))
#let longest = probed.last()
#let indices(coupling) = values("cognitive/delays", "oscillation", coupling: coupling, delay_ms: longest)
Over #grouped(longest)~ms, the oscillation index, which nears 1 on a limit cycle, was #span(indices("multiplicative")) in multiplicative networks and #span(indices("additive")) in additive ones.

After training on the strongest stimulus alone, multiplicative less additive accuracy at longer delays was #finding("ed5a_400"), #finding("ed5a_500") and #finding("ed5a_900"), in order of delay (@ed5).
Additive accuracy after the longest was #finding("ed5a_chance").
#forced("cognitive/robustness", setting("cognitive.probes.robustness_delays_ms").last())
From the trained delay to the longest, the classes' share of variance changed by #overview("ed5b_merging").
The state's drift over that time, relative to its norm, differed by #finding("ed5b_drift"), multiplicative less additive.
