#import "/values.typ": *

#let (design, optimiser, criterion, probes) = ("architecture", "optimiser", "criterion", "probes").map(key => setting("cognitive." + key))
#let period(name) = setting("cognitive.tasks.dm_fixed." + name + "_ms")

== The cognitive tasks

Networks had #design.units recurrent and #design.feedback_units relay units, with $phi$ #raw(design.activation), a #raw(design.gate) gate, $alpha$ = #design.alpha and $sigma$ = #design.noise_sd.
Each task shows a fixation cue and noisy pairs of channels whose difference is the evidence; three outputs stand for fixating, left and right.
DM fixed has #period("stimulus")~ms of stimulus, a delay of #period("delay")~ms and #period("response")~ms for the response.
DM RT wants its answer from stimulus onset, Go/NoGo wants fixation held after one of two stimuli, Multisensory shows the evidence to either or both of two senses, and Mante cues which of two features to report.
Adam (learning rate #optimiser.learning_rate, batches of #optimiser.batch_size#clipping(optimiser)) minimised the squared error plus #setting("cognitive.weight_penalty") times the mean square of each of $W_"in"$, $W$ and $W_"out"$.
A run had converged once #if criterion.measure == "accuracy" [#criterion.accuracy~% of #criterion.trials held-out trials were correct] else [the loss on #criterion.trials held-out trials fell to #criterion.loss], and was censored at #grouped(criterion.max_updates) updates. The choice is the output with the largest mean over the response period.
#if "constant" in setting("cognitive.controls") [The constant gate is the root mean square of the untrained multiplicative gate.]
#if "gru" in setting("cognitive.controls") [The gated recurrent unit has no recurrent noise.]
#let own = setting("cognitive.benchmarks").dedup().filter(name => ":" in setting("cognitive.tasks").at(name).kind)
#if own != () [Functions supplied with the settings drew the trials of #own.map(raw).join(", ", last: " and ").]

*Dynamics.* Networks are examined as they were at convergence. Velocity is the length of a step in the leading three principal components of noise-free trials.
The oscillation index is the depth of the most negative value of the velocity's normalised autocorrelation within the delay.
A unit's peak must stand out by a tenth of its largest rate. Shares of variance use #probes.trials noisy trials, just before the response.

#let departures = (
  ([Fig. 1, 2], [The time step, time constant, activation, noise, clipping and criterion; one penalty for its two regularisers. We count updates.], [Not stated; it defines no epoch for generated tasks.]),
  ([], [Two-choice tasks with the periods that it gives for reinforcement learning, no stimuli without evidence, and noise at which an ideal observer passes.], [Not stated.]),
  ([], [The batch sizes of Fig. 1c and the relay sizes of Fig. 2c.], [Not stated.]),
  ([], [Accuracy under a forced choice. No verdict rests on it.], [Added after we saw networks keep fixating.]),
)
