#import "/values.typ": *

== The other training families

A ceiling $c$ adds #setting("ping.task.ceiling_weight") times the mean of $max(0, r - c)^2$ to the loss, where $r$ is a presentation's E rate in Hz. At variable input rates, a score is an output's spike count.
A trained network's spectral peak is the largest of its mean E spectrum over the test images. Rhythm contrast is the rhythmicity index on one digit.

#let departures = (
  ([exp022], [The measure of rhythm contrast, and the estimator of a trained network's spectral peak.], [We did not have their definitions.]),
)
