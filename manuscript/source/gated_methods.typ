#import "/values.typ": *

== The gated circuit

The state $x$ of the recurrent units gives rates $r = phi(x)$, and follows Euler steps of size $alpha = Delta t slash tau$,
$ x <- x + alpha (-x + Gamma + W_"in" u + b + sqrt(2 slash alpha) sigma xi), quad h = g(B phi(A r)), $
from $x = 0$, where $xi$ is standard normal and the output is linear in $r$.
Additive coupling has $Gamma = W r + h$ with $g$ the identity. Multiplicative coupling has $Gamma = (W dot.o h h^top) r$.
The arms of a seed share their initial weights, trials and noise.

#if ran("cognitive") [
  #let (design, optimiser, criterion, probes) = ("architecture", "optimiser", "criterion", "probes").map(key => setting("cognitive." + key))
  #let task = setting("cognitive.tasks.dm_fixed")
  *Cognitive tasks.* Networks had #design.units recurrent and #design.feedback_units relay units, with $phi$ #raw(design.activation), a #raw(design.gate) gate, $alpha$ = #design.alpha and $sigma$ = #design.noise_sd.
  Each task shows a fixation cue and noisy pairs of channels whose difference is the evidence; three outputs stand for fixating, left and right.
  DM fixed has #task.stimulus_ms~ms of stimulus, a delay of #task.delay_ms~ms and #task.response_ms~ms for the response.
  DM RT wants its answer from stimulus onset, Go/NoGo wants fixation held after one of two stimuli, Multisensory shows the evidence to either or both of two senses, and Mante cues which of two features to report.
  Adam (learning rate #optimiser.learning_rate, batches of #optimiser.batch_size, gradient norm limited to #optimiser.clip_norm) minimised the squared error plus #setting("cognitive.weight_penalty") times the mean square of each of $W_"in"$, $W$ and $W_"out"$.
  A run had converged once #if criterion.measure == "accuracy" [#criterion.accuracy~% of #criterion.trials held-out trials were correct] else [the loss on #criterion.trials held-out trials fell to #criterion.loss], and was censored at #grouped(criterion.max_updates) updates. The choice is the output with the largest mean over the response period.
  The constant gate is the root mean square of the untrained multiplicative gate. The gated recurrent unit has no recurrent noise.

  *Dynamics.* Networks are examined as they were at convergence. Velocity is the length of a step in the leading three principal components of noise-free trials.
  The oscillation index is the depth of the most negative value of the velocity's normalised autocorrelation within the delay.
  A unit's peak must stand out by a tenth of its largest rate. Shares of variance use #probes.trials noisy trials, just before the response.
]

#if ran("integration") [
  #let study = setting("integration")
  *Integration.* A sequence of length $T$ has a mean of either sign, up to #study.task.largest_mean, with noise whose #if study.task.noise_is == "sd" [SD] else [variance] is $T slash #study.task.noise_divisor$, and ends with a Go input.
  Networks with $phi$ #raw(study.architecture.activation) and $alpha$ = #study.architecture.alpha trained on #study.training_sequences sequences of length #study.task.length for #counted(study.optimiser.epochs, "epoch") (batches of #study.optimiser.batch_size, learning rate #study.optimiser.learning_rate), on the cross-entropy at the last step.
  A run had converged once it came within #study.margin points of the ideal observer on #study.test_sequences test sequences. One such epoch is enough, which is lenient to a curve that fluctuates.
  Exponents come from the analytic Jacobian of one step. Spread is each accuracy's distance from its arm's median.
]
