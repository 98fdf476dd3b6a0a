#import "/values.typ": *

#let (task, optimiser, readout) = ("task", "optimiser", "readout").map(key => setting("ping." + key))

== Classification and training

Each pixel of an MNIST digit @mnist drives one channel, which fires independently on each step at up to #task.peak_rate_hz~Hz.
E spikes $z$ drive #readout.outputs leaky output units,
$ tilde(u)_k = beta u_(k-1) + (1 - beta) / (Delta t) z_k W_"out", quad u_k = tilde(u)_k - [tilde(u)_k >= 1], $
whose time constant is #readout.tau_ms~ms. A class's score is the mean of its $tilde(u)$ over the trial.

We used #grouped(task.pool_images - task.validation_images) images for training and #grouped(task.validation_images) for validation, drawn as in the original.
Input and output weights learned by backpropagation through every step, on the cross-entropy of the scores, with Adam (learning rate #optimiser.learning_rate, batches of #optimiser.batch_size#clipping(optimiser)), and were clipped at zero after each update.
A spike at distance $xi$ from threshold has the surrogate derivative $(1 + |xi|)^(-2)$, and every derivative through $Delta V$ is divided by #readout.gradient_damping.
The probes use the epoch with the lowest validation loss over #counted(task.validation_encodings, "fixed encoding").

#let departures = (
  ([exp022, exp038], [Batch order and input spikes vary with the seed.], [Theirs share one stream.]),
  ([], [The measure of grouping.], [The source shows rasters alone.]),
  ([], [The gradient through a fixed loop treats all its weights as equal to their mean.], [Speed. The forward pass is exact, and a test bounds the error.]),
)
