#import "/guards.typ": *

#let covers = ("pulvinar",)
#let needed = holds("fig6k_retro", "fig6k_pro")
#let differs = fails("fig6d_transfer")
#let turns = holds("fig6f_rise")
#let decoded(area) = short(mean(values("pulvinar/after_cue", "accuracy", area: area, test: "across", variant: "primary", pulvinar: "usual")))

#let title = first-of(
  (needed and differs and turns, [Our pulvinar circuit relies on its gate, and shows part of the reported activity]),
  (needed and differs, [Our pulvinar circuit relies on its gate, but differs from the reported activity]),
  (needed, [The pulvinar circuit relies on its gate]),
  [The pulvinar],
)
#let answer = [#only-if(differs)Our version of a second brain model #if turns [shows only part of] else [differs from] the published activity#if fails("fig7b_speed") [, and our altered third lacks the large speed-up].]

In the second model, a part of the thalamus called the pulvinar gates the connections between parietal cortex (PPC) and PFC.
The circuit remembers two coloured squares and reports the one that a cue selects, as monkeys did for Panichello and Buschman @panichello.
The cue comes after the squares in one kind of trial, and before them in the other.
#only-if(setting("pulvinar.anatomy.units") != 200)Ours had #setting("pulvinar.anatomy.units") units in each cortical area, where the paper has 200.
#only-if(needed)Weakening the gate lowered accuracy by #size-of("fig6k_retro") points, as the paper predicts (@finding_pulvinar\a).
#let weakened(coupling) = mean(values("pulvinar/sweep", "accuracy", coupling: coupling, gain: 0.25, trial: "retro"))
#only-if(needed, less(weakened("vanilla"), weakened("multiplicative") + 10))So did weakening the same connections directly, in a circuit with no thalamus.
The paper reports that the gate speeds learning by about #theirs("ed8h_tanh_vanilla") to more than ten times.
With tanh units, a circuit with no thalamus needed between #short(claim("ed8h_tanh_vanilla").low) and #short(claim("ed8h_tanh_vanilla").high) times the updates (95~% interval; @finding_pulvinar\d).
#let additive = rows("pulvinar/runs", variant: "primary", activation: "tanh", coupling: "additive")
#only-if(holds("ed8h_tanh_additive"))Against an additive thalamus the published speed-up holds.
Of the additive circuits, #converged(additive) learned, from initial weights that we had chosen to suit the gated circuit.
#let rectified = rows("pulvinar/runs", variant: "primary", activation: "relu", coupling: "multiplicative")
#only-if(below("ed8h_relu_vanilla", 1), below("ed8h_relu_additive", 1))With ReLU units, the gated circuit was the slowest of the three.
#only-if(of-control("pulvinar_learns_relu", "passed") == "False")Its activity overflowed in #how-many(rectified, row => float(row.skipped_updates) > 0) ReLU networks and #converged(rectified) learned, which is too few for a verdict.

#plate("finding_pulvinar")[
  *The pulvinar circuit.* Points are seeds (_n_ = #seeds("pulvinar/sweep")\; #seeds("pulvinar/after_cue") in *b*), bars are medians, and diamonds are our reading of the paper's words.
  *a*~Accuracy with the gate scaled after training. In vanilla circuits the same connections are scaled directly.
  *b*~Decoding the cue with a decoder from the other kind of trial.
  *c*~Each square's colour is coded in a plane of PFC's activity; a cosine of 0 is orthogonal and 1 parallel.
  *d*~Triangles reached the cap.
]

The paper's main evidence is that the model codes the task as the monkeys' cortex does.
There, a decoder of the cue transfers between kinds of trial in PFC and not in PPC.
Ours transferred at #decoded("pfc")~% in PFC and #decoded("ppc")~% in PPC (@finding_pulvinar\b).
#only-if(fails("fig6d_chance"))Our PPC receives the cue directly, in the same form in both kinds of trial, which may be enough to explain this.
The paper also has the two colours' codes turn from orthogonal to parallel after the cue.
The mean cosine between ours went from #ours("fig6e_before") to #ours("fig6e_after") (@finding_pulvinar\c).
#only-if(turns)So they did turn towards each other, as reported.
#only-if(turns, fails("fig6e_after"))They did not become parallel, however.
#only-if(turns, is-open("fig6e_before", "fig6e_after"))Whether they turn all the way is undecided.
This model needed many guesses, and we analysed the activity of only one of the paper's two kinds of unit, so these differences may be of our making.
