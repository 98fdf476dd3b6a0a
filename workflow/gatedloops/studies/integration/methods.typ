#import "/values.typ": *

#let study = setting("integration")

== The integration task

A sequence of length $T$ has a mean of either sign, up to #study.task.largest_mean, with noise whose #if study.task.noise_is == "sd" [SD] else [variance] is $T slash #study.task.noise_divisor$, and ends with a Go input.
Networks with $phi$ #raw(study.architecture.activation) and $alpha$ = #study.architecture.alpha trained on #study.training_sequences sequences of length #study.task.length for #counted(study.optimiser.epochs, "epoch") (batches of #study.optimiser.batch_size, learning rate #study.optimiser.learning_rate), on the cross-entropy at the last step.
A run had converged once it came within #study.margin points of the ideal observer on #study.test_sequences test sequences. One such epoch is enough, which is lenient to a curve that fluctuates.
Exponents come from the analytic Jacobian of one step. Spread is each accuracy's distance from its arm's median.

#let departures = (
  ([Fig. 1d, e], [The noise, loss, rate and criterion. The readout learns on rates less their mean before training, which leaves the model unchanged.], [Not stated; without centring, neither arm neared the ideal observer. Chosen on pilot seeds, by both arms together.]),
)
