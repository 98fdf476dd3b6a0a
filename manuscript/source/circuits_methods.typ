#import "/values.typ": *

== The pulvinar and the hippocampus

The paper's gate is linear in both circuits. We bounded it after activity overflowed in short pilots, and kept the linear gate as a control. Those pilots did not cover the paper's own variants.

#if ran("pulvinar") [
  #let study = setting("pulvinar")
  #let anatomy = study.anatomy
  *The pulvinar.* Each area has #anatomy.units units under Dale's law, initialised like the PFC-MD circuit, and the pulvinar has #anatomy.pulvinar_units.
  Area 1 receives $(W_(2 -> 1) dot.o h_1 h_2^top) r_2$ from area 2, and the reverse, with $h_i = g(B_i phi(A_1 r_1 + A_2 r_2))$; local weights are not gated. The additive control receives $W_(2 -> 1) r_2 + h_1$.
  The density of links (#anatomy.link_density), PFC's share of the input (#anatomy.pfc.input_gain), the codes for colour and cue, and the gains that activate (#study.activated) or suppress (#study.suppressed) the pulvinar are ours.
  One network learns both kinds of trial, by the cross-entropy of its report, until #study.course.criterion.accuracy~% of held-out retro-cue trials with two squares are correct or for #grouped(study.course.criterion.max_updates) updates. The rate of #study.course.optimiser.learning_rate was the best of three for the arms together.
  The paper's criterion is 98~%. We lowered it after the first 13 of our narrow networks had all levelled off below that, to the level that the first author's earlier code counts as success.
  We then confined it to the hardest trials, and showed two squares in #rounded(100 * study.task.two_squares)~% of training trials, because networks had passed it on all trials while largely ignoring the retro-cue.
  That share, the loss and the bounded gate were piloted on the multiplicative arm alone.
  Analyses use trials with two squares. A linear support-vector machine decodes each 20~ms step from #study.decoding.trials trials, in #study.decoding.folds folds and #counted(study.decoding.repeats, "repeat")\; an earlier rise is measured as a higher mean over the 200~ms after the cue.
  Each plane is fitted to the mean activity for four bins of colour. Principal angles are arccosines of singular values, from #study.geometry.components components.
]

#if ran("navigation") [
  #let study = setting("navigation")
  *The hippocampus.* Each area has #study.areas.units rectified units. CA1 adds $h = B r_"CA1"$ to EC, or gates EC's recurrent weights by $g(h) g(h)^top$.
  The paper starts most weights at zero, where a gated EC gets no gradient, so we drew them all at random. EC starts from a learned map of the first position's place code.
  Paths start anywhere in the arena, and we read the paper's spread of heading as a rate of turning. Its image is not given; ours is a smooth simulated pattern on the floor.
  Adam (rate #study.optimiser.learning_rate, batches of #study.optimiser.batch_size) minimised the cross-entropy with #study.task.places place cells for #grouped(study.updates) updates. Position is the output's mean field centre, and a run had converged at #study.baseline_share of the error of staying at the start.
  Single areas are decoded by a ridge regression fitted on other paths.
  A grid score contrasts the autocorrelogram's symmetry at 60° and 120° with that at 30°, 90° and 150°; its shuffles keep each map's power at every spatial frequency. Spatial information is set against shuffled positions.
  A cell is active in an event if it passes half of its field's peak. For the sequence score, we fit the times of those cells' peaks to their field centres on half of them, and correlate on the rest.
]
