#import "/values.typ": *

== Departures from the sources

We had the text of Zhang et al., but not its displayed equations, supplementary tables or rate-model code.
@deviations lists what we had to choose, and what we changed. @settings gives every value.

#let departures = (
  ([Fig. 1, 2], [The time step, time constant, activation, noise, clipping and criterion; one penalty for its two regularisers. We count updates.], [Not stated; it defines no epoch for generated tasks.]),
  ([], [Two-choice tasks with the periods that it gives for reinforcement learning, no stimuli without evidence, and noise at which an ideal observer passes.], [Not stated.]),
  ([], [The batch sizes of Fig. 1c, the relay sizes of Fig. 2c, and the matrices and activation of ED 4.], [Not stated.]),
  ([], [Accuracy under a forced choice. No verdict rests on it.], [Added after we saw networks keep fixating.]),
  ([Fig. 1d, e], [The noise, loss, rate and criterion. The readout learns on rates less their mean before training, which leaves the model unchanged.], [Not stated; without centring, neither arm neared the ideal observer. Chosen on pilot seeds, by both arms together.]),
  ([Fig. 1f-i], [A rectified tanh, and a sample of the word vectors.], [The gated network exploded under ReLU.]),
  ([Fig. 3, 5], [A multi-step advantage in Go/NoGo, both control tasks and Fig. 5. The criteria.], [Neither arm learned with the one-step advantage. No criterion is stated.]),
  ([Fig. 4], [The authors' code where it differs from their text, but for five changes to it.], [The logs came from that code.]),
  ([Fig. 5], [More inhibition at the start, and $B$ scaled for each arm.], [Networks exploded; piloted on the multiplicative arm.]),
  ([Fig. 6, 7], [A bounded gate. The linear one is a control.], [Activity overflowed in short pilots, which did not cover the paper's variants.]),
  ([Fig. 6], [A lower criterion, on the hardest trials.], [Changed after seeing reported seeds: none reached 98~%.]),
  ([Fig. 7], [Random initial weights, faster running and a simulated view.], [Zero weights get no gradient; at the stated speed, staying put is nearly right.]),
  ([pinglab], [Batch order and input spikes vary with the seed. The untrained circuit is judged on the median of several seeds.], [Theirs share one stream, and show one seed.]),
  ([], [The measures of grouping and rhythm contrast, and the estimator of a trained network's spectral peak.], [We did not have their definitions.]),
  ([], [Our controls' rates are matched with weights for ink.], [Changed after seeing reported seeds: scaling the brightness instead left rates up to 8~% too low.]),
  ([], [No frequency is reported below a least rhythmicity. No verdict rests on it.], [Set after seeing reported seeds.]),
  ([], [A frozen loop's mean stands for its matrices in the backward pass on a CPU. A trainable loop has the exact gradient.], [Speed. The forward pass is exact, and a test bounds the error.]),
)
#show figure: set block(breakable: true)
#figure(
  ruled((auto, 3fr, 2fr), ([Their figure], [Ours], [Why]), departures, align: left),
  caption: [Where we depart from the sources, under the shipped settings.],
) <deviations>
