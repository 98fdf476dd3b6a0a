#import "/values.typ": *

#let average(table, column, ..where) = rounded(mean(values("navigation/" + table, column, ..where)))
#let error(variant, coupling) = average("runs", "error_cm", variant: variant, coupling: coupling)
#let sequences(column, network: "trained", coupling: "multiplicative", state: "rest") = average(
  "sequences", column, network: network, coupling: coupling, state: state,
)

== Navigation and replay

A loop of entorhinal cortex (EC), dentate gyrus (DG), CA3 and CA1 tracks its position from velocity and a view of the floor (@fig7).
The paper reports that gating EC by CA1 speeds learning up to a hundredfold, and gives grid cells, place cells and replay.
At the paper's speed of #setting("navigation.stated_speed")~m/s, staying at the start is wrong by #average("runs", "baseline_cm", variant: "stated speed")~cm. Additive networks ended at #error("stated speed", "additive")~cm there, and multiplicative ones at #error("stated speed", "multiplicative")~cm (@navigation_controls\a).
We test at #setting("navigation.task.speed")~m/s, where staying put is wrong by #average("convergence", "baseline_cm")~cm.
With the paper's linear gate, the error ended at #error("linear gate", "multiplicative")~cm.
The rest of this section uses a #raw(setting("navigation.areas.gate")) gate.
On #counted(seeds("navigation/convergence"), "seed"), additive networks ended at #error("primary", "additive")~cm and multiplicative ones at #error("primary", "multiplicative")~cm. The ratio of their updates to convergence was #finding("fig7b_speed")\; the paper reports up to 100.
Without its velocity input, a multiplicative network was wrong by #average("removals", "error_cm", removed: "velocity")~cm, and without its view by #average("removals", "error_cm", removed: "view")~cm.

*Tuning* (@fig7\a, d, e; @navigation_controls\d-f). Of EC's cells, #average("tuning", "percent", area: "ec", measure: "grid", kind: "observed")~% had a grid score that only one shuffled map in twenty reaches, an excess of #finding("fig7a_grid").
Spatial information in DG, CA3 and CA1 exceeded that of shuffles by #overview("fig7a_place").
After training in a square, maps correlated less with the circle's than a second visit's did, by #overview("fig7d"). The square has place cells of its own, so some remapping is built in.
While running, CA1’s sequence score was #finding("fig7e_sequence") above an untrained network's.
Noise in the inputs raised the error of decoding from CA1 more than from CA3 by #finding("ed9b_stability") (@ed9\a, b).

*At rest* (@fig7\f, g; @navigation_controls\g). The sequence score was #sequences("score"), against #sequences("shuffled_score") with the cells shuffled, and #sequences("sequence_percent")~% of events passed the 95th percentile of those shuffles.
The score exceeded that of networks with shuffled weights by #finding("fig7f_shuffled"), of untrained ones by #finding("fig7f_untrained"), and of additive ones, in which the paper finds no sequences, by #finding("fig7f_additive").
The share of CA1 that was active was #finding("fig7f_active"), and #sequences("remote_percent")~% of decoded paths began more than #setting("navigation.replay.remote_m")~m from the start.
Paths in an open field have no direction of their own, so we do not tell forward from reverse.
They moved at #finding("fig7g_speed_25") with $tau$ = 25~ms and #finding("fig7g_speed_20") with 20~ms, faster by #finding("fig7g_faster").
A noisy decoder also yields a speed: untrained networks gave #sequences("speed", network: "untrained")~m/s.
CA3’s path lay #sequences("disagreement_cm")~cm from CA1’s on average, and its activity led by #finding("ed9d_lead") (@ed9\c, d).

#plate("fig7")[
  *The entorhinal-hippocampal circuit (their Fig. 7).* Examples are from multiplicative seed #setting("navigation.first_seed").
  *a*~EC's two best grid scores and each other area's two most informative cells, chosen on one visit and drawn from another.
  *b, c*~Learning and convergence (_n_ = #seeds("navigation/convergence"), rank-sum test). #seed-marks The dotted line is the error of staying at the start.
  *d*~The first of those cells, in the circle and the square.
  *e*~The first path, from star to triangle, and the active cells nearest to it, ordered by their fields on other paths.
  *f*~The first three events; circles are the true starts. *g*~All seeds' events.
]

#plate("ed9")[
  *CA3 beside CA1 (their ED 9)*, in that seed. *a*~True (black) and decoded paths. *b*~A point is a path; the test pairs seeds (paired _t_-test). *c, d*~The events of @fig7\f.
]

#plate("navigation_controls")[
  *Controls for navigation.* Additive coupling is blue and multiplicative orange; a point is a seed (rank-sum tests).
  *a, b*~As @fig7\c. *d*~Shuffled maps keep each cell's smoothness. *f*~The median cell. *g*~At the longest time constant.
]
