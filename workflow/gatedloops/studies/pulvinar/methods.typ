#import "/values.typ": *

#let study = setting("pulvinar")
#let anatomy = study.anatomy

== The pulvinar

Each area has #anatomy.units #raw(anatomy.activation) units under Dale's law, and the pulvinar has #anatomy.pulvinar_units.
Area 1 receives $(W_(2 -> 1) dot.o h_1 h_2^top) r_2$ from area 2, and the reverse, with $h_i = g(B_i phi(A_1 r_1 + A_2 r_2))$ and a #raw(anatomy.gate) $g$; local weights are not gated. The additive control receives $W_(2 -> 1) r_2 + h_1$.
All arms start from the same weights, scaled as for the paper's Fig.~5 but with a gain of #anatomy.dale.gain, inhibition at #anatomy.dale.inhibition times excitation and a loop radius of #anatomy.dale.loop_radius.
The paper uses both tanh and ReLU units, and does not say which its Fig.~6 shows. The gated links are excitatory and cubic in the rates, so rectified units can explode; in every arm, they start with weaker inputs and a stronger readout.
The density of links (#anatomy.link_density), PFC's share of the input (#anatomy.pfc.input_gain), the codes for colour and cue, and the gains that activate (#study.activated) or suppress (#study.suppressed) the pulvinar are ours.
One network learns both kinds of trial, #rounded(100 * study.task.two_squares)~% of them with two squares, by the cross-entropy of its report and at a rate of #study.course.optimiser.learning_rate.
It has learned once #study.course.criterion.accuracy~% of held-out retro-cue trials with two squares are correct at #study.course.criterion.held_checks checks in a row, within #grouped(study.course.criterion.max_updates) updates. Only those trials need a memory to be selected.

Analyses use trials with two squares. A linear support-vector machine decodes each 20~ms step from #study.decoding.trials trials, in #study.decoding.folds shuffled, stratified folds and #counted(study.decoding.repeats, "repeat")\; an earlier rise is measured as a higher mean over the 200~ms after the cue.
Each plane is fitted to the mean activity for four bins of colour. Claims use the unsigned cosine in the #rounded(100 * study.geometry.tuned_share)~% of PFC's units that most prefer either cue, since the paper selects tuned units. We also give the signed cosine in all units, as Piwek et al. @piwek do.
Angles come from #study.geometry.components components. Between two areas they are those of the components' time courses, which do not depend on the order of units.

#let departures = (
  ([Fig. 6], [tanh units, the codes of the inputs, an initial scale that suits the gated circuit, and a criterion of #study.course.criterion.accuracy~%.], [It reports ReLU and tanh units, and does not say which it analyses. Our ReLU circuits learn erratically. The scale is referred to earlier work.]),
  ..if study.scale == "paper" and study.seeds < 20 { (([], [#study.seeds of the paper's 20 seeds.], [Cost. Smaller circuits' results had been seen when we set that number.]),) },
  ..if anatomy.units != 200 { (([], [#anatomy.units units in each area, not 200.], [Cost.]),) },
  ([], [Angles between areas from time courses.], [The paper does not say how it matches their units.]),
)
