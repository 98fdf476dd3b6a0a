#import "results.typ": *

== The PING circuit

Input channels excite E cells, E cells excite I cells, and I cells inhibit E cells. Each cell obeys
$ C (dif V) / (dif t) = -g_L (V - E_L) - g_e (V - E_e) - g_i (V - E_i). $
A spike adds its weight to a conductance, which then decays exponentially. Input spikes act in the same time step, and the loop's one step later.
With $G = g_L + g_e + g_i$ held fixed over a step, the voltage changes by
$ Delta V = (V_oo - V) (1 - e^(-G Delta t slash C)), quad V_oo = (g_L E_L + g_e E_e + g_i E_i) slash G. $
A cell that reaches threshold fires, and is held at the reset voltage for its refractory period. Every trial starts from rest.

Weights are drawn from normal distributions, cut off at zero and divided by the expected number of sources, so that their mean is the total conductance onto a cell.
At loop strength $s$ that total is $s$~µS from E to I, and a fixed multiple of it from I to E. @constants gives the values.

#let studies = ("exp023", "ping").filter(ran)
#if studies.len() > 0 [
  #let both(key) = circuit => [#circuit.excitatory.at(key), #circuit.inhibitory.at(key)]
  #let keys(..names) = circuit => names.pos().map(name => [#circuit.at(name)]).join(", ")
  #let quantities = (
    ([Input channels], keys("inputs")),
    ([Cells (E, I)], both("count")),
    ([Capacitance $C$ (E, I; nF)], both("capacitance_nf")),
    ([Leak $g_L$ (E, I; µS)], both("leak_us")),
    ([Refractory period (E, I; ms)], both("refractory_ms")),
    ([$E_L$, $E_e$, $E_i$ (mV)], keys("rest_mv", "excitatory_reversal_mv", "inhibitory_reversal_mv")),
    ([Threshold, reset (mV)], keys("threshold_mv", "reset_mv")),
    ([Decay of $g_e$, $g_i$ (ms)], keys("tau_ampa_ms", "tau_gaba_ms")),
    ([Time step $Delta t$, trial (ms)], keys("dt_ms", "duration_ms")),
    ([Initial input weights (mean, SD; µS)], keys("input_mean_us", "input_sd_us")),
    ([Share of them that is zero], keys("input_sparsity")),
    ([I-to-E multiple], keys("inhibition_ratio")),
  )
  #figure(
    table(
      columns: 1 + studies.len(),
      align: left,
      table.hline(),
      table.header([], ..studies.map(study => strong((exp023: [Untrained], ping: [Classifiers]).at(study)))),
      table.hline(stroke: 0.4pt),
      ..quantities.map(((name, read)) => (name, ..studies.map(s => read(setting(s + ".circuit"))))).flatten(),
      table.hline(),
    ),
    caption: [The circuit's constants, as they ran.],
    placement: auto,
  ) <constants>
] else [#figure([No study ran.], kind: table, caption: [The circuit's constants.]) <constants>]

#if ran("exp023") [
  #let (low, high) = setting("exp023.band_hz")
  The spectrum is Welch's estimate with one Hann window over the trial. Its peak is the largest bin from #low to #high~Hz, refined by a parabola.
  Our second estimator takes the first peak of the smoothed activity's autocorrelation that reaches half the height of the highest in that band.
]

#if ran("ping") [
  #let (task, optimiser, readout) = ("task", "optimiser", "readout").map(key => setting("ping." + key))
  == Classification and training

  Each pixel of an MNIST digit @mnist drives one channel, which fires independently on each step at up to #task.peak_rate_hz~Hz.
  E spikes $z$ drive #readout.outputs leaky output units,
  $ tilde(u)_k = beta u_(k-1) + (1 - beta) / (Delta t) z_k W_"out", quad u_k = tilde(u)_k - [tilde(u)_k >= 1], $
  whose time constant is #readout.tau_ms~ms. A class's score is the mean of its $tilde(u)$ over the trial.

  We used #grouped(task.pool_images - task.validation_images) images for training and #grouped(task.validation_images) for validation, drawn as in the original.
  Input and output weights learned by backpropagation through every step, on the cross-entropy of the scores, with Adam (learning rate #optimiser.learning_rate, batches of #optimiser.batch_size, gradient norm limited to #optimiser.clip_norm), and were clipped at zero after each update.
  A spike at distance $xi$ from threshold has the surrogate derivative $(1 + |xi|)^(-2)$, and every derivative through $Delta V$ is divided by #readout.gradient_damping.
  The probes use the epoch with the lowest validation loss over #counted(task.validation_encodings, "fixed encoding").
]

== Departures from pinglab's experiments

Our random numbers differ. In the original, all networks share one order of batches and one set of input spikes; ours vary with the seed, and COBA and PING of one seed share them.
The original gives the untrained circuit for one seed, and we judge it on the median of several. The measure of grouping is our own.

On a CPU, the simulation delivers spikes as events and replaces the exponential in $Delta V$ with polynomials accurate to single precision.
Its backward pass puts each frozen loop matrix's mean in the place of the matrix. The forward pass uses the matrices themselves, and the project's tests bound the error of the gradient.
