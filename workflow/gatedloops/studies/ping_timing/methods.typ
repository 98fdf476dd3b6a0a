#import "/values.typ": *

#let study = setting("ping_timing")

== Jittered inhibition

The networks are the PING classifiers after their last epoch. Offsets are Gaussian, and rounded to the time step.
A burst is what a #study.block_ms~ms block of a fixed clock holds, and each block of each presentation has one offset.
A spike or a block that would leave the trial is reflected back into it. Of two spikes of a cell on one step, the later moves to the nearest free step.

One factor for each network and jitter restored the mean E rate on the test images to within #study.restored.tolerance_percent~%, without their labels.
The readout was then refitted to the E cells' spike counts on #grouped(study.restored.training_images) training images under the same jitter, by logistic regression with the best of #study.restored.penalties.len() penalties on the validation images.
The unchanged replay was refitted likewise. Differences pair networks and images, and their intervals count the variance of both.

#let departures = if study.scale == "laptop" { (([exp042], [One classifier, trained for half as long.], [Cost.]),) } else { () }
