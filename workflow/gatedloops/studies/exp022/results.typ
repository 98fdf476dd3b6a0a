#import "/guards.typ": listed
#import "/values.typ": *

#let chosen = setting("exp022.families")
#let range-of(family, column) = span(values("exp022/" + family, column))
#let swept(key) = listed(setting("exp022." + key).map(str))
#let lone(name) = {
  let table = "exp022/" + name
  let found = rows(table).map(row => row.condition).dedup().filter(each => seeds(table, condition: each) < seeds(table))
  if found != () [There is one seed for #listed(found.map(each => if each == "none" [no ceiling] else { each })).]
}
#let family(name, title, text) = if name in chosen [
  *#title* (#ref(label("exp022_" + name))). #text()

  #plate("exp022_" + name)[
    *#title (exp022).* *a*~A line for each network; COBA is dashed, and a dot marks the epoch of lowest validation loss.
    *b*~All spikes of seed #setting("exp022.first_seed") (E navy, I red).
    The other panels show the last epoch: a point for each of #counted(seeds("exp022/" + name), "seed"), with their mean and SD. #lone(name) Diamonds are published values, filled with their network's colour.
  ]
]

== The other training families

exp022 varies the classifiers' training in 7 ways, of which we ran #chosen.dedup().len(). Values are from the last epoch.

#family("full_data", [All of MNIST], () => [
  Validation accuracy was #finding("exp022_full_coba_accuracy") for COBA and #finding("exp022_full_ping_accuracy") for PING.
])
#family("ceiling", [A ceiling on the rate], () => [
  We trained both networks under #swept("ceilings_hz")~Hz.
  #for hz in ("10", "1") [
    #let of(network, measure) = finding(("exp022_ceiling", hz, network, measure).join("_"))
    Under #hz~Hz, COBA's accuracy was #of("coba", "accuracy") at an E rate of #of("coba", "e_rate"), and PING's #of("ping", "accuracy") at #of("ping", "e_rate").
  ]
])
#family("gaba", [The decay of inhibition], () => [
  #for (speed, ms) in (fast: 4.5, slow: 27) [
    #let of(measure) = finding("exp022_" + speed + "_gaba_" + measure)
    At #ms~ms, the spectral peak was #of("peak"), the E rate #of("e_rate") and accuracy #of("accuracy").
  ]
  #let slow = values("exp022/gaba", "peak_hz", condition: "27 ms")
  #let in-lowest-bin(hz) = hz < 1.5 * 1000 / setting("ping.circuit.duration_ms")
  #if slow.any(in-lowest-bin) [At 27~ms, #how-many(slow, in-lowest-bin) spectra were largest at one cycle in a presentation, the least that they resolve; such a peak marks no rhythm.]
  At 6~ms the peak was #finding("exp022_default_gaba_peak").
  Over #swept("tau_gaba_ms")~ms, the line of E rate against peak had a slope of #finding("exp022_rate_peak_slope"), an intercept of #finding("exp022_rate_peak_intercept") and an $R^2$ of #finding("exp022_rate_peak_fit").
])
#family("step", [The time step], () => [
  Over steps of #swept("dt_ms")~ms, accuracy ranged from #finding("exp022_step_least_accuracy") to #finding("exp022_step_most_accuracy").
  At 0.05~ms the E rate was #finding("exp022_fine_step_e_rate").
  At 0.6~ms the E rate was #finding("exp022_coarse_step_e_rate").
])
#family("trainable_loop", [A trainable loop], () => [
  Rhythm contrast was #finding("exp022_contrast_frozen") with the loop frozen.
  With it trained from _s_ = 1 and 0.1, it was #finding("exp022_contrast_from_1") and #finding("exp022_contrast_from_tenth").
  With it trained from 0, contrast was #finding("exp022_contrast_from_0").
  A loop that starts at 0 gets no gradient, so that network stays a COBA.
])
#family("variable_rate", [Variable input rates], () => [
  Accuracy over the mixture of rates was #range-of("variable_rate", "accuracy")~%. We have no published value to compare.
])
#family("input_scale", [The initial input weights], () => [
  Accuracy was #range-of("input_scale", "accuracy")~%, at E rates of #range-of("input_scale", "e_rate_hz")~Hz. We have no published values to compare.
])
