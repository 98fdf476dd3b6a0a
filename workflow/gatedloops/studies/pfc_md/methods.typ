#import "/values.typ": *

#let (design, dale, taught, paid) = ("architecture", "dale", "supervised", "rewarded").map(key => setting("pfc_md." + key))

== The PFC-MD circuit

Of #design.units PFC units, #rounded(100 * dale.excitatory_share)~% were excitatory, and only these reached the #design.feedback_units MD units. Each weight is its source's sign times an absolute value.
The arms start from the same weights. The paper does not say how Kaiming's draws are scaled under Dale's law: we multiplied $W$ by #dale.gain, set inhibition to #dale.inhibition times excitation, and gave $B A$ a spectral radius of #dale.loop_radius, the best of five for the arms together.
In the cued task, a majority of low or high pulses says whether to report a visual or an independent auditory target.
Supervised training ran to #taught.criterion.accuracy~% correct at #taught.criterion.held_checks checks in a row, with batches of #taught.optimiser.batch_size in the first context and #taught.switch_batch_size after a switch; all weights kept learning.
Rewarded training ($kappa$ = #paid.objective.trace_decay, $beta$ = #paid.objective.entropy_weight, rate #paid.optimiser.learning_rate, chosen by both arms' pooled speed on pilot seeds) ran until #paid.held_windows windows of #paid.goal.episodes trials in a row were #stated(paid.goal.level)~% correct.
The rule was then reversed for #grouped(paid.switch_updates) updates. Switch latency is the number of trials until as many are #paid.latency_level~% correct; a network that never learned the first rule has none.
No state carries over between trials, so networks switch by changing their weights, and Go/NoGo needs no feedback period.

#let departures = (
  ([Fig. 5], [The initial scale, alike in both arms, with more inhibition than excitation.], [It names Kaiming's weights, and refers to earlier work for the rest. Balanced multiplicative networks exploded.]),
  ([], [The rate and entropy of learning from reward, and the criteria.], [Not stated.]),
)
