#import "/values.typ": *

#let (line, digits, plastic) = ("line_bptt", "mnist_bptt", "mnist_stdp").map(key => setting("spiking." + key))
#let sized(experiment) = [#grouped(experiment.stimuli.training_images) training and #grouped(experiment.stimuli.test_images) test images, each shown for #experiment.stimuli.steps~ms, and #counted(experiment.epochs, "epoch")]

== The spiking networks

Cells receive input spikes $x$ and the previous step's spikes $z$, in steps of 1~ms:
$ I <- I + W_"in" x + (W dot.o M) z, quad V <- V + (I - V) slash tau_m, quad I <- I - I slash tau_s, quad M <- lambda M + eta z z^top. $
A cell fires and is reset to 0 when $V$ exceeds $theta$ = #line.cells.threshold, with $tau_m$ = #line.cells.membrane_ms~ms and $tau_s$ = #line.cells.synapse_ms~ms (Norse's cell @norse). An uncoupled network has $M = 1$.
BPTT takes a spike's derivative as $(1 + k |V - theta|)^(-2)$ with $k$ = #line.cells.surrogate_slope, and minimises the cross-entropy of a time-averaged linear readout with Adam at a rate of #line.learning_rate.
STDP adds $eta_+ z v_"pre"^top - eta_- v_"post" z_"pre"^top$ to the weights on each step, where $v$ is an exponential trace of spikes. After each epoch, a cell is labelled with the class that drove it most.
On MNIST @mnist, STDP trains cells without a synaptic filter, which have adaptive thresholds, normalised weights and an inhibitory layer, and of which at most one fires in a step @diehl.

The line task had #sized(line). MNIST had #sized(digits) under BPTT, and #sized(plastic) under STDP.
A run had converged after #line.criterion.patience successive changes in test accuracy of at most #line.criterion.tolerance points on the line task, or #digits.criterion.patience of at most #digits.criterion.tolerance on MNIST. As in the authors' logs, the untrained network counts as the first epoch of BPTT on MNIST.
An arm's best learning rate has the highest accuracy, averaged over epochs and separate pilot seeds; both arms searched the same rates.

Constants follow the authors' code where it differs from their text, since it made their figure. That code multiplies the line task's potentiation by the number of cells, and asks Norse for $k = 100$, which Norse ignores.
We differ from it in five ways. As their text says, our coupled network uses $W$ and not its transpose, nothing adapts during a test, and labels rest on the latest epoch alone. $M$ starts at zero for each image, and each seed draws its own lines, since their generator is not public.
The script behind their STDP runs on MNIST is not public, so there we follow the text: $W$ learns, and the class with the most spikes wins. But at its stated increment of the presynaptic trace, 0.001, our first epoch scores half of what their logs show. At full size we use 0.025, which matches that epoch in the mean of both arms.

#let departures = (
  ([Fig. 4], [The authors' code where it differs from their text, but for five changes to it.], [The logs came from that code.]),
  ([Fig. 4f], [A larger increment of the presynaptic trace.], [The stated one learns far more slowly than the logs show.]),
  ..if digits.stimuli.training_images < 60000 { (([Fig. 4f, g], [#grouped(plastic.stimuli.training_images) and #grouped(digits.stimuli.training_images) of the 60,000 training images, for fewer epochs.], [Cost.]),) },
)
