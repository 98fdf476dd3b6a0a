#import "/values.typ": *

== The untrained circuit's rhythm

#let (low, high) = setting("exp023.band_hz")
The spectrum is Welch's estimate with one Hann window over the trial. Its peak is the largest bin from #low to #high~Hz, refined by a parabola.
Our second estimator takes the first peak of the smoothed activity's autocorrelation that reaches half the height of the highest in that band.

#let departures = (
  ([exp023], [The circuit is judged on the median over seeds.], [The source shows one seed.]),
)
