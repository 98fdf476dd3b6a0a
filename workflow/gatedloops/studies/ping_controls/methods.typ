#import "/values.typ": *

#let study = setting("ping_controls")
#let tuning = study.fine_tuning.optimiser

== Controls for the loop

Each control has one free amount: a factor of the input weights, a constant added to $g_i$, or a factor of the weights through which I spikes are replayed.
We fitted it for each network and strength, until the mean E rate was within #study.tolerance_percent~% of the loop's, on the very input spikes of the test. The test's labels were not used.
Shuffling gives each I spike a random time in its trial.

The readout was refitted to the E cells' spike counts on #grouped(study.training_images) training images by logistic regression. Every condition chose among the same #study.refit.penalties.len() penalties, by validation accuracy.
The result was shifted to be non-negative, and scaled until the output's reset is negligible; accuracy is measured through the network's own output units.
Fine-tuning ran for #counted(tuning.epochs, "epoch") on the same images (batches of #tuning.batch_size, learning rate #tuning.learning_rate), and kept the epoch of lowest validation loss.

An interval adds the squared standard errors of the networks' means and of the images' means, with Satterthwaite's degrees of freedom. Differences pair both, and one network gives an interval over images alone.

#let departures = (
  ([Our controls], [Our controls' rates are matched on the test images.], [Changed after seeing seeds 42 to 44, where a match on validation images left test rates up to 6.5~% too low.]),
  ([], [No frequency is reported below a least rhythmicity. No verdict rests on it.], [Set after seeing those seeds.]),
)
