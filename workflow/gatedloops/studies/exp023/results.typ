#import "/values.typ": *

#let on = setting("exp023.loop_on")
#let off = setting("exp023.loop_off")
#let trials = counted(seeds("exp023/runs"), "seed")
#let example = setting("exp023.first_seed")
#let in-brief = [
  In the untrained circuit, the spectrum of the excitatory cells peaked at #finding("exp023_peak").
]

== The untrained PING circuit

exp023 reports that the loop holds the E rate down under strong drive, and makes the cells fire in a gamma rhythm.
We drove the circuit with independent Poisson input, with the loop off and on, and took medians over #trials (@exp023).
With the loop off and #off.input_rate_hz~Hz of drive, the E rate was #finding("exp023_e_rate_off").
With the loop on and #on.input_rate_hz~Hz of drive, it was #finding("exp023_e_rate_on"), and the I rate was #finding("exp023_i_rate_on").
#if on.input_rate_hz != off.input_rate_hz [These two trials differ in drive as well as in the loop.]
The curves of @exp023\g,h compare equal drives.
#let top = calc.max(..setting("exp023.drive_rates_hz"))
#let rate-at-top(loop) = rounded(median(values("exp023/drive", "e_rate_hz", loop: loop, input_rate_hz: top)))
At #top~Hz, E cells fired at #rate-at-top("off")~Hz without the loop and at #rate-at-top("on")~Hz with it.

The largest peak of the E spectrum lay at #finding("exp023_peak").
#let peaks = values("exp023/runs", "peak_hz", loop: "on")
#let fundamentals = values("exp023/runs", "fundamental_hz", loop: "on")
#if peaks.len() > 0 and fundamentals.len() > 0 [
  Single seeds gave #span(peaks)~Hz.
  That estimator can pick a harmonic, so we also measured the period from the autocorrelation, which gave a median of #rounded(median(fundamentals))~Hz (#span(fundamentals)~Hz).
]
@exp023_traces shows the same trials from inside single cells.

#plate("exp023")[
  *The untrained circuit, with the loop off (left) and on (right).*
  *a, b*~Wiring; _s_ is the loop's strength.
  *c, d*~All spikes of seed #example (E navy, I red).
  *e, f*~Spectra of the fraction of E cells that fire, on one scale: seed #example in bold and any others faint. A peak is reported only if I cells fired.
  *g, h*~Rates against drive: a point for each of #trials, with their mean and SD. Diamonds are the published rates at the drives of *c* and *d*. The two scales differ.
]

#plate("exp023_traces")[
  *The most active cells of seed #example.*
  Rows: an E cell with the loop off, and an E and an I cell with it on.
  Columns: voltage after the reset, with the threshold dashed and spikes ticked above it; conductances; and currents, positive inwards.
]
