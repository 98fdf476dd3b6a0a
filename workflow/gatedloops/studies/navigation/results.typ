#import "/values.typ": *

#let average(table, column, ..where) = rounded(mean(values("navigation/" + table, column, ..where)))
#let error(variant, coupling) = average("runs", "error_cm", variant: variant, coupling: coupling)
#let sequences(column, variant: "primary", state: "rest", shown: rounded) = shown(mean(values(
  "navigation/sequences", column, network: "trained", variant: variant, coupling: "multiplicative", state: state,
)))
#let shuffled = sequences.with("shuffled_score", shown: fixed.with(digits: 3))
#let grids(variant) = average("tuning", "percent", variant: variant, network: "trained", area: "ec", measure: "grid", kind: "observed")
#let removed(input) = average("removals", "error_cm", variant: "roaming", removed: input)
#let needed(variant, coupling) = grouped(median(values("navigation/runs", "updates", variant: variant, coupling: coupling)))
#let unstable(coupling) = how-many(rows("navigation/convergence", coupling: coupling), row => float(row.skipped_updates) > 0)

== Navigation and replay

A loop of entorhinal cortex (EC), dentate gyrus (DG), CA3 and CA1 tracks its position from velocity and a view of the floor (@fig7).
The paper reports that gating EC by CA1 speeds learning up to a hundredfold, and gives grid cells, place cells and replay.
With a #raw(setting("navigation.areas.gate")) gate, #converged(rows("navigation/convergence", coupling: "multiplicative")) multiplicative networks converged, and ended at #error("primary", "multiplicative")~cm; additive ones ended at #error("primary", "additive")~cm.
Training stepped back from an overflow in #unstable("multiplicative") and #unstable("additive") of them. Additive over multiplicative updates were #finding("fig7b_speed").
Without our penalty on rates, the additive arm needed #needed("no penalty", "additive") updates and the multiplicative one #needed("no penalty", "multiplicative") (medians; _n_ = #seeds("navigation/runs", variant: "no penalty")), counting a censored run at its cap.
With a sigmoid gate as well, they needed #needed("bounded gate", "additive") and #needed("bounded gate", "multiplicative") (@navigation_controls\b).

At #setting("navigation.task.speed")~m/s, staying at the start is wrong by only #average("convergence", "baseline_cm")~cm, so the task is to remember a position.
We therefore also trained networks to roam at #setting("navigation.roaming.speed")~m/s, where staying put is wrong by #average("runs", "baseline_cm", variant: "roaming")~cm (@navigation_controls\a).
Additive ones (_n_ = #seeds("navigation/runs", variant: "roaming", coupling: "additive")) ended at #error("roaming", "additive")~cm and multiplicative ones at #error("roaming", "multiplicative")~cm, or #removed("velocity")~cm without their velocity input and #removed("view")~cm without their view.

*Tuning* (@fig7\a, d, e; @navigation_controls\d-f). Of EC's cells, #grids("primary")~% had a grid score that only one shuffled map in twenty reaches, an excess of #finding("fig7a_grid"). In roaming networks, #grids("roaming")~% had.
Training changed spatial information in DG, CA3 and CA1 by #overview("fig7a_place").
After training in a square, maps correlated with the circle's at #average("remapping", "correlation", arena: "square"), against #average("remapping", "correlation", arena: "circle") for a second visit. The square has place cells of its own, so remapping is built in and we do not judge it.
While roaming, CA1’s sequence score was #sequences("score", variant: "roaming", state: "running"), against #shuffled(variant: "roaming", state: "running") with the cells shuffled. That is #finding("fig7e_sequence") above an untrained network's.
Noise in the inputs raised the error of decoding from CA1 more than from CA3 by #finding("ed9b_stability") (@ed9\a, b).

*At rest* (@fig7\f, g; @navigation_controls\g). The sequence score was #sequences("score"), against #shuffled() with the cells shuffled, and #sequences("sequence_percent")~% of events passed the 95th percentile of those shuffles. Roaming networks scored #sequences("score", variant: "roaming").
Any drift of the represented position raises the score, and ours ended #sequences("displacement_cm")~cm from where they began.
The score exceeded that of networks with shuffled weights by #finding("fig7f_shuffled"), of untrained ones by #finding("fig7f_untrained"), and of additive ones, in which the paper finds no sequences, by #finding("fig7f_additive").
The share of CA1 that was active was #finding("fig7f_active"), and #sequences("remote_percent")~% of decoded paths began more than #setting("navigation.replay.remote_m")~m from the start.
Paths in an open field have no direction of their own, so we do not tell forward from reverse.
They moved at #finding("fig7g_speed_25") with $tau$ = 25~ms and #finding("fig7g_speed_20") with 20~ms, faster by #finding("fig7g_faster").
That speed includes the decoder's jitter, and so grows with the noise, which the paper does not give. While networks ran at #setting("navigation.task.speed")~m/s, it read #sequences("speed", state: "running")~m/s.
CA3’s path lay #sequences("disagreement_cm")~cm from CA1’s on average (@ed9\c, d).
The paper has CA3 lead by one step. Our CA1 follows CA3 within a step, and any lead would only reflect the order of the updates, so we do not judge it.

#plate("fig7")[
  *The entorhinal-hippocampal circuit (their Fig. 7).* Examples are from multiplicative seed #setting("navigation.first_seed").
  *a*~The circuit, in which CA1 adds to EC or multiplies its weights. EC's two best grid scores and each other area's two most informative cells, chosen on one visit and drawn from another, over the region in which paths start.
  *b, c*~Learning and convergence (_n_ = #seeds("navigation/convergence"), rank-sum test). #seed-marks The diamond is the additive median over the largest published speed-up. The dotted line is the error of staying at the start.
  *d*~The first of those cells, in the circle and the square.
  *e*~A roaming network's first path, from star to triangle, and the active cells whose maps, from other paths, fall or rise most along it.
  *f*~The first three events; circles are the true starts. *g*~All seeds' events, and the published speeds. The last bin also holds the fastest 0.5~%.
]

#plate("ed9")[
  *CA3 beside CA1 (their ED 9)*, in that seed. *a*~True and decoded paths, one in each column, from star to triangle and relative to the true start. *b*~A point is a path; the test pairs seeds (paired _t_-test). *c, d*~The events of @fig7\f.
]

#plate("navigation_controls")[
  *Controls for navigation.* Additive coupling is blue and multiplicative orange; a point is a seed (rank-sum tests).
  *a, b*~As @fig7\c. *d*~Shuffled maps, in light blue, keep each cell's smoothness. *f*~The median cell. *g*~At the longest time constant.
]
