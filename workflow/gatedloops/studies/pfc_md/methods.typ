#import "/values.typ": *

#let (design, dale, taught, paid) = ("architecture", "dale", "supervised", "rewarded").map(key => setting("pfc_md." + key))

== The PFC-MD circuit

Of #design.units PFC units, #rounded(100 * dale.excitatory_share)~% were excitatory, and only these reached the #design.feedback_units MD units. Each weight is its source's sign times an absolute value.
The arms share their draws, but $B$ is scaled for each: so that $h$ starts near 1 when it multiplies, and so that $B A$ has a spectral radius of #dale.loop_radius when it adds. One scale for both would make one arm explode.
Inhibition started at #dale.inhibition times excitation in both arms, because balanced multiplicative networks often exploded on pilot seeds.
In the cued task, a majority of low or high pulses says whether to report a visual or an independent auditory target.
Supervised training ran to #taught.criterion.accuracy~% correct, with batches of #taught.optimiser.batch_size in the first context and #taught.switch_batch_size after a switch; all weights kept learning.
Rewarded training ($kappa$ = #paid.objective.trace_decay, $beta$ = #paid.objective.entropy_weight, rate #paid.optimiser.learning_rate, chosen by both arms' pooled speed on pilot seeds) ran until a window of #paid.goal.episodes trials was #stated(paid.goal.level)~% correct.
The rule was then reversed for #grouped(paid.switch_updates) updates. Switch latency is the number of trials until a window is #paid.latency_level~% correct; a network that never learned the first rule is censored.
No state carries over between trials, so networks switch by changing their weights, and Go/NoGo needs no feedback period.

#let departures = (
  ([Fig. 5], [More inhibition at the start, and $B$ scaled for each arm.], [Networks exploded; piloted on the multiplicative arm.]),
)
