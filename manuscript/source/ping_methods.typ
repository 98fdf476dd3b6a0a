#import "/values.typ": *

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
    ruled(
      1 + studies.len(),
      ([], ..studies.map(study => (exp023: [Untrained], ping: [Classifiers]).at(study))),
      quantities.map(((name, read)) => (name, ..studies.map(s => read(setting(s + ".circuit"))))),
      align: left,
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

#if ran("exp022") [
  A ceiling $c$ adds #setting("ping.task.ceiling_weight") times the mean of $max(0, r - c)^2$ to the loss, where $r$ is a presentation's E rate in Hz. At variable input rates, a score is an output's spike count.
  A trained network's spectral peak is the largest of its mean E spectrum over the test images. Rhythm contrast is the rhythmicity index on one digit.
]

#if ran("ping_controls") [
  #let study = setting("ping_controls")
  #let tuning = study.fine_tuning.optimiser
  == Controls for the loop

  Each control has one free amount: a factor of the input weights, a constant added to $g_i$, or a factor of the weights through which I spikes are replayed.
  We fitted it for each network and strength, until the mean E rate on the validation images was within #study.tolerance_percent~% of the loop's. In that mean, images were weighted to have as much ink as the test images, whose labels were not used.
  Shuffling gives each I spike a random time in its trial.

  The readout was refitted to the E cells' spike counts on #grouped(study.training_images) training images by logistic regression. Every condition chose among the same #study.refit.penalties.len() penalties, by validation accuracy.
  The result was shifted to be non-negative, and scaled until the output's reset is negligible; accuracy is measured through the network's own output units.
  Fine-tuning ran for #counted(tuning.epochs, "epoch") on the same images (batches of #tuning.batch_size, learning rate #tuning.learning_rate), and kept the epoch of lowest validation loss.

  An interval adds the squared standard errors of the networks' means and of the images' means, with Satterthwaite's degrees of freedom. Differences pair both, and one network gives an interval over images alone.
]

#if ran("ping_controls") or ran("exp022") [
  The rhythm's period is found as for the untrained circuit, from the autocorrelation of the E population pooled over images.
  Rhythmicity is $(p - t) slash (p + t)$, where $p$ is that autocorrelation at one period and $t$ its least value before. It is 1 if the cells fall silent between volleys, and near 0 without a rhythm. Below 0.05 we report no frequency.
]
