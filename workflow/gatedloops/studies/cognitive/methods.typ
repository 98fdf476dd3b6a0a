#import "/values.typ": *

#let (design, optimiser, criterion, probes) = ("architecture", "optimiser", "criterion", "probes").map(key => setting("cognitive." + key))
#let period(name) = setting("cognitive.tasks.dm_fixed." + name + "_ms")

== The cognitive tasks

Networks had #design.units recurrent and #design.feedback_units relay units, with $phi$ #raw(design.activation), a #raw(design.gate) gate, $alpha$ = #design.alpha and $sigma$ = #design.noise_sd.
Each task shows a fixation cue and noisy pairs of channels whose difference is the evidence; three outputs stand for fixating, left and right.
DM fixed has #period("stimulus")~ms of stimulus, a delay of #period("delay")~ms and #period("response")~ms for the response.
DM RT wants its answer from stimulus onset, Go/NoGo wants fixation held after one of two stimuli, Multisensory shows the evidence to either or both of two senses, and Mante cues which of two features to report.
Adam (learning rate #optimiser.learning_rate, batches of #optimiser.batch_size#clipping(optimiser)) minimised the #setting("cognitive.loss").replace("_", " ") plus #setting("cognitive.weight_penalty") times the mean square of each of $W_"in"$, $W$ and $W_"out"$.
A run had converged once #if criterion.measure == "accuracy" [#criterion.accuracy~% of #criterion.trials held-out trials were correct] else [the loss on #criterion.trials held-out trials fell to #criterion.loss] at #counted(criterion.held_checks, "check") in a row, and its time is that of the first. Checks were at most a tenth of the elapsed updates apart, and a run was censored at #grouped(criterion.max_updates) updates.
#if criterion.scoring == "whole_trial" [
  As in Yang et al. @yang, from whom the paper takes its tasks, a trial is correct if the fixation output stays above 0.5 from #grouped(criterion.grace_ms)~ms until an answer is due, and at the last step it is released and the right choice leads, or is still held where the answer is to withhold.
] else [A trial is correct if the right output has the largest mean over the response period.]
#if "constant" in setting("cognitive.controls") [The constant gate is the root mean square of the untrained multiplicative gate.]
#if "gru" in setting("cognitive.controls") [The gated recurrent unit has no recurrent noise.]
#let own = setting("cognitive.benchmarks").dedup().filter(name => ":" in setting("cognitive.tasks").at(name).kind)
#if own != () [Functions supplied with the settings drew the trials of #own.map(raw).join(", ", last: " and ").]

*Dynamics.* Networks are examined as they were at convergence. Velocity is the length of a step in the leading three principal components of noise-free trials.
A network oscillates if, on any trial, its direction of motion turns a full circle within the delay. It approaches a limit cycle if that turns one and a half, and its speed in the delay's last third is within twofold of that in the third before.
Its units peak repeatedly if a tenth of the active ones do; a peak must stand out by a tenth of the unit's largest rate. Shares of variance use #probes.trials noisy trials, just before the response.

#let departures = (
  ([Fig. 1, 2], [A step of 20~ms, a time constant of 100~ms, ReLU units, the noise and the clipping. We count updates.], [Not stated, though ReLU is implied. It defines no epoch for generated tasks.]),
  ([], [Its example of a criterion, 98~% correct, scored on whole trials. One penalty for its two regularisers.], [It gives no rule of scoring, and the same value for both regularisers.]),
  ([], [Two-choice forms of the tasks, with the periods that it gives for reinforcement learning and noise at which an ideal observer passes. Our DM RT has no delay.], [It adapted the tasks of Yang et al., with details in a table that we lack. Ours may be simpler.]),
  ([], [The batch sizes of Fig. 1c and the relay sizes of Fig. 2c.], [Not stated.]),
  ([], [After a longer delay than was trained, accuracy is that of a choice between the two classes.], [The paper puts chance at 50~%.]),
)
