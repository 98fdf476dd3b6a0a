#import "/values.typ": *

== The PING circuit

Input channels excite E cells, E cells excite I cells, and I cells inhibit E cells. Each cell obeys
$ C (dif V) / (dif t) = -g_L (V - E_L) - g_e (V - E_e) - g_i (V - E_i). $
A spike adds its weight to a conductance, which then decays exponentially. Input spikes act in the same time step, and the loop's one step later.
With $G = g_L + g_e + g_i$ held fixed over a step, the voltage changes by
$ Delta V = (V_oo - V) (1 - e^(-G Delta t slash C)), quad V_oo = (g_L E_L + g_e E_e + g_i E_i) slash G. $
A cell that reaches threshold fires, and is held at the reset voltage for its refractory period. Every trial starts from rest.

Weights are drawn from normal distributions, cut off at zero and divided by the expected number of sources, so that their mean is the total conductance onto a cell.
At loop strength $s$ that total is $s$~µS from E to I, and a fixed multiple of it from I to E.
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
  @constants gives the values.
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
]
