#import "/values.typ": *
#import "/guards.typ": less

#let own = setting("pulvinar.anatomy.activation")
#let runs(..where) = rows("pulvinar/runs", activation: own, ..where)
#let learned(..where) = converged(runs(..where))
#let average(table, column, ..where) = rounded(mean(values("pulvinar/" + table, column, ..where)))
#let decoded(area, variant: "primary") = mean(values("pulvinar/after_cue", "accuracy", area: area, test: "within", variant: variant, pulvinar: "usual"))
#let cosine(coupling, period, column) = average("plane_cosines", column, coupling: coupling, pair: "retro", period: period)
#let weakest = calc.min(1, ..setting("pulvinar.geometry.gains"))
#let weakened(coupling) = average("sweep", "accuracy", coupling: coupling, gain: weakest)

== The pulvinar

Two cortical areas, parietal (PPC) and prefrontal (PFC), are linked by synapses that the pulvinar gates. They report the colour of a square that is cued after it was shown (retro) or before (pro), as monkeys did for Panichello and Buschman @panichello.
The paper reports that the gated circuit learns faster, and that its areas code the cue and the colours as the monkeys' do.
We do not have those recordings, which the paper's ED 8a-c reprints.
With a #raw(setting("pulvinar.anatomy.gate")) gate and #raw(own) units, #learned(variant: "primary", coupling: "multiplicative") networks learned the task, and ended at a mean of #average("runs", "accuracy", variant: "primary", coupling: "multiplicative", activation: own)~% (@pulvinar_controls\c).
#for other in setting("pulvinar.other_activations").filter(other => other != own) {
  let found = rows("pulvinar/runs", activation: other, coupling: "multiplicative")
  [With #raw(other) units, #converged(found) did, and #how-many(found, row => float(row.skipped_updates) > 0) had to step back from an overflow. ]
}
Relative to the gated circuit's, the updates needed with #raw("tanh") units were #finding("ed8h_tanh_vanilla") with no thalamus and #finding("ed8h_tanh_additive") with an additive one (@ed8\h).
With #raw("relu") units they were #finding("ed8h_relu_vanilla") and #finding("ed8h_relu_additive").
Such a ratio gets a verdict only if #fixed(100 * number(of-control("pulvinar_learns_relu", "threshold")), digits: 0)~% of gated circuits learned, since it may otherwise reflect our initial scale.
The initial scale was chosen for the gated circuit. With #raw(own) units, #learned(variant: "primary", coupling: "additive") additive circuits learned from it, and #learned(variant: "primary", coupling: "vanilla") with no thalamus.

*Decoding* (@fig6\c, d, i, j). While the cue was on, the cued place was decoded at #rounded(decoded("pfc"))~% from PFC and #rounded(decoded("ppc"))~% from PPC, a lead of #finding("fig6c_rise").
#if less(100 - decoded("ppc"), claim("fig6c_rise").smallest_effect) [PPC was so near the ceiling that PFC had no room to lead. With a weaker cue or more noise than ours, it might.]
With the areas' time constants swapped, the figures were #rounded(decoded("pfc", variant: "swapped"))~% and #rounded(decoded("ppc", variant: "swapped"))~% (@pulvinar_controls\a).
Across kinds of trial, PFC's lead was #finding("fig6d_transfer"), and PPC scored #finding("fig6d_chance").
Activating the pulvinar changed that transfer by #finding("fig6i_ppc") in PPC and #finding("fig6i_pfc") in PFC, and suppressing it by #finding("fig6j_pfc") in PFC.
#if setting("pulvinar.anatomy.gate") in ("tanh", "sigmoid") [A bounded gate limits what activation can do.]
The cue also reaches both areas directly#if setting("pulvinar.anatomy.pfc.input_gain") < setting("pulvinar.anatomy.ppc.input_gain") [, and PPC more strongly].

*Geometry* (@fig6\e-h, @ed8\d-g). The cosine between PFC's planes of colour for the two places was #finding("fig6e_before") before the retro-cue and #finding("fig6e_after") after it, a rise of #finding("fig6f_rise").
Without a thalamus it went from #cosine("vanilla", "before", "cosine") to #cosine("vanilla", "after", "cosine")\; the gated rise was larger by #finding("ed8d_rise").
With all units and a sign, the gated cosine went from #cosine("multiplicative", "before", "signed") to #cosine("multiplicative", "after", "signed") (@pulvinar_controls\d).
Once the cue separates the two planes, that gap takes one of the three components and leaves both planes the other two, which favours an unsigned cosine of 1. With each plane centred first, the signed cosine went from #cosine("multiplicative", "before", "centred") to #cosine("multiplicative", "after", "centred").
Where a network barely represents one of the two colours, that plane is tiny and its orientation is mostly noise.
In pro trials, the cosine was #finding("ed8g_parallel") between places and #finding("fig6g_parallel") between the attended and the other colour.
The gate's strength changed at the cue by #finding("ed8f_gate"). The first angle between retro and pro activity was larger in PPC than in PFC by #finding("ed8e_angle").
The second was #average("transfer", "second", area: "ppc")° in PPC and #average("transfer", "second", area: "pfc")° in PFC.

The smallest angle between PPC's and PFC's time courses was #overview("fig6h").
Matching the two areas' units by their arbitrary numbers gives #average("sweep", "unit_for_unit", coupling: "multiplicative", gain: 1)° instead.
Weakening the pulvinar to a quarter changed accuracy by #overview("fig6k") and the second angle by #finding("fig6l_second") (@fig6\k, l).
The weakest pulvinar left #weakened("multiplicative")~% correct. Scaling the links directly, in circuits with no thalamus, left #weakened("vanilla")~% (@pulvinar_controls\b).

#plate("fig6")[
  *The PPC-pulvinar-PFC circuit (their Fig. 6).*
  *a*~The pulvinar gates the links between the areas, and not their own weights.
  *c, d, i, j*~Decoding of the cued place, trained on one kind of trial and tested on the same or the other: seeds, with their mean and its standard error (_n_ = #seeds("pulvinar/decoding")). The dotted line is chance, where the paper puts PPC in *d*.
  *e-g*~PFC's tuned units in seed #setting("pulvinar.first_seed"), in an oblique view of three components; a corner is a bin of colour, and the solid line in *f* is a logistic fit. Pink marks are the published orthogonal (0) and parallel (1) planes.
  *h, k, l*~Points are seeds and bands are SDs (_n_ = #seeds("pulvinar/transfer")). The first angle is brown and the second light blue; diamonds mark the published alignment. Tests within networks are paired _t_-tests.
]

#plate("ed8")[
  *More on the pulvinar (their ED 8d-h).* *d, g*~As @fig6\f. *e*~Angles between retro and pro activity while the cue is on. *f*~Seeds, with their mean and its standard error.
  *h*~Updates to the criterion (rank-sum tests); vanilla circuits have no thalamus. #seed-marks Diamonds are the other two arms' medians over the published speed-up, with an arrow if that median is censored.
]

#plate("pulvinar_controls")[
  *Controls for the pulvinar.* Grey circuits have no thalamus, blue ones an additive and orange ones a multiplicative one. *a*~As @fig6\c, with the areas' time constants swapped. *b*~Grey circuits have their links scaled by the square of the gain.
  *c*~Triangles never met the criterion. *d*~Every seed's cosine in retro trials, under three readings.
]
