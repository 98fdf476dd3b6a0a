#import "/values.typ": *

#let study = setting("integration")

== The integration task

A sequence of length $T$ has a mean of either sign, up to #study.task.largest_mean, with noise whose #if study.task.noise_is == "sd" [SD] else [variance] is $T slash #study.task.noise_divisor$, and ends with a Go input.
Networks with $phi$ #raw(study.architecture.activation) and $alpha$ = #study.architecture.alpha trained on #study.training_sequences sequences of length #study.task.length for #counted(study.optimiser.epochs, "epoch") (batches of #study.optimiser.batch_size, learning rate #study.optimiser.learning_rate), on the #study.loss.replace("_", " ") at the last step plus #study.weight_penalty times the mean square of each of $W$ and $W_"out"$.
A run had converged once it came within #study.margin points of an observer with the units' own leak, on #study.test_sequences test sequences, for #counted(study.held_epochs, "epoch") in a row, and its time is that of the first. Its final accuracy is the mean over the last tenth of the epochs.
Exponents come from the analytic Jacobian of one step. Spread is each accuracy's distance from its arm's median.

#let departures = (
  ([Fig. 1d, e], [The noise, targets, number of epochs and criterion. The readout learns on rates less their mean before training, which leaves the model unchanged.], [The noise is stated in a formula that we lack, and the rest is not. Without centring, the accuracy of both arms keeps falling back to chance. Chosen on pilot seeds.]),
)
