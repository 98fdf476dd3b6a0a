#import "/values.typ": *

#let study = setting("navigation")

== The hippocampus

Each area has #study.areas.units rectified units. CA1 adds $h = B r_"CA1"$ to EC, or gates EC's recurrent weights by $g(h) g(h)^top$.
The paper's gate $g$ is linear, which we keep as a control. Ours is #raw(study.areas.gate)\; we bounded the shipped one after activity overflowed in short pilots.
The paper starts most weights at zero, where a gated EC gets no gradient, so we drew them all at random. EC starts from a learned map of the first position's place code.
Paths start anywhere in the arena, and we read the paper's spread of heading as a rate of turning. Its image is not given; ours is a smooth simulated pattern on the floor.
Adam (rate #study.optimiser.learning_rate, batches of #study.optimiser.batch_size) minimised the cross-entropy with #study.task.places place cells for #grouped(study.updates) updates. Position is the output's mean field centre, and a run had converged at #study.baseline_share of the error of staying at the start.
Single areas are decoded by a ridge regression fitted on other paths.
A grid score contrasts the autocorrelogram's symmetry at 60° and 120° with that at 30°, 90° and 150°; its shuffles keep each map's power at every spatial frequency. Spatial information is set against shuffled positions.
A cell is active in an event if it passes half of its field's peak. For the sequence score, we fit the times of those cells' peaks to their field centres on half of them, and correlate on the rest.

#let departures = (
  ([Fig. 7], [A bounded gate. The linear one is a control.], [Activity overflowed in short pilots.]),
  ([], [Random initial weights, faster running and a simulated view.], [Zero weights get no gradient; at the stated speed, staying put is nearly right.]),
)
