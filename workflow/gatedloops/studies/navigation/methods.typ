#import "/values.typ": *

#let study = setting("navigation")

== The hippocampus

Each area has #study.areas.units rectified units. CA1 adds $h = B r_"CA1"$ to EC, or gates EC's recurrent weights by $g(h) g(h)^top$.
The gate $g$ is #raw(study.areas.gate). The paper starts most weights at zero, where neither the gate nor the weights that it multiplies ever get a gradient, so we drew them all at random, alike in both arms. EC starts from a learned map of the first position's place code.
Paths start within #study.task.start_share of the arena's radius and move at #study.task.speed~m/s. We read the paper's spread of heading as a rate of turning. Its image is not given; ours is a smooth simulated pattern on the floor.
In our roaming task, paths start within #study.roaming.start_share of the radius and move at #study.roaming.speed~m/s.
Adam (rate #study.optimiser.learning_rate, batches of #study.optimiser.batch_size) minimised the cross-entropy with #study.task.places place cells for #grouped(study.updates) updates, plus #study.rate_penalty times the mean squared rate in both arms. Position is the output's mean field centre, and a run had converged once it was within #study.goal.error_cm~cm at #study.goal.held_checks checks in a row.
Single areas are decoded by a ridge regression fitted on other paths.
A grid score contrasts the autocorrelogram's symmetry at 60° and 120° with that at 30°, 90° and 150°; its shuffles keep each map's power at every spatial frequency. Spatial information is set against that of the untrained network.
A cell is active in an event if it passes half of its field's peak. Cells have several fields, so the sequence score uses the slope of each one's map where the event is decoded. We fit one velocity to how half of the active cells rise and fall, and correlate its prediction with the rest.

#let departures = (
  ([Fig. 7], [Random initial weights.], [From the stated zeros, the gate never opens.]),
  ([], [A penalty on rates in both arms, and a simulated view.], [Without the penalty, the gated circuit keeps overflowing.]),
  ([], [Faster running, for the sequence along a path.], [A stated path is 1.6~cm long.]),
  ..if study.areas.units != 512 { (([], [#study.areas.units units in each area, not 512, and a learning rate of #study.optimiser.learning_rate.], [Cost.]),) },
)
