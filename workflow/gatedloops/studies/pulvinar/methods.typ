#import "/values.typ": *

#let study = setting("pulvinar")
#let anatomy = study.anatomy

== The pulvinar

Each area has #anatomy.units units under Dale's law, initialised as in our model of the paper's Fig.~5, and the pulvinar has #anatomy.pulvinar_units.
Area 1 receives $(W_(2 -> 1) dot.o h_1 h_2^top) r_2$ from area 2, and the reverse, with $h_i = g(B_i phi(A_1 r_1 + A_2 r_2))$; local weights are not gated. The additive control receives $W_(2 -> 1) r_2 + h_1$.
The paper's gate $g$ is linear, which we keep as a control. Ours is #raw(anatomy.gate)\; we bounded the shipped one after activity overflowed in short pilots, which did not cover the paper's own variants.
The density of links (#anatomy.link_density), PFC's share of the input (#anatomy.pfc.input_gain), the codes for colour and cue, and the gains that activate (#study.activated) or suppress (#study.suppressed) the pulvinar are ours.
One network learns both kinds of trial, by the cross-entropy of its report, until #study.course.criterion.accuracy~% of held-out retro-cue trials with two squares are correct or for #grouped(study.course.criterion.max_updates) updates. The rate of #study.course.optimiser.learning_rate was the best of three for the arms together.
The paper's criterion is 98~%. We lowered the shipped one after the first 13 of our narrow networks had all levelled off below that, to the level that the first author's earlier code counts as success.
We then confined it to the hardest trials, and showed two squares in #rounded(100 * study.task.two_squares)~% of training trials, because networks had passed it on all trials while largely ignoring the retro-cue.
That share, the loss and the bounded gate were piloted on the multiplicative arm alone.
Analyses use trials with two squares. A linear support-vector machine decodes each 20~ms step from #study.decoding.trials trials, in #study.decoding.folds folds and #counted(study.decoding.repeats, "repeat")\; an earlier rise is measured as a higher mean over the 200~ms after the cue.
Each plane is fitted to the mean activity for four bins of colour. Principal angles are arccosines of singular values, from #study.geometry.components components.

#let departures = (
  ([Fig. 6], [A bounded gate. The linear one is a control.], [Activity overflowed in short pilots, which did not cover the paper's variants.]),
  ([], [A lower criterion, on the hardest trials.], [Changed after seeing reported seeds: none reached 98~%.]),
)
