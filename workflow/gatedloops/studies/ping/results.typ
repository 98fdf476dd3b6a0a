#import "/values.typ": *

#let example = setting("ping.first_seed")
#let probes = setting("ping.probes")
#let networks(kind) = seeds("ping/learning", network: kind)
#let epochs(kind) = most(values("ping/learning", "epoch", network: kind))
#let in-brief = [
  Adding the inhibitory loop to trained classifiers left an excitatory rate of #finding("exp038_e_rate_on"), and cost #finding("exp038_accuracy_lost") of accuracy.
]

== Spiking classifiers with and without the loop

exp022 reports that a classifier trained with the loop is about as accurate as one without it, at a fifth of the E rate.
We trained #counted(networks("coba"), "COBA classifier") for #counted(epochs("coba"), "epoch") and #counted(networks("ping"), "PING classifier") for #counted(epochs("ping"), "epoch") (@exp022).
After the last epoch, COBA's test accuracy was #finding("exp022_coba_accuracy") and its E rate #finding("exp022_coba_e_rate").
PING's accuracy was #finding("exp022_ping_accuracy"), its E rate #finding("exp022_ping_e_rate") and its I rate #finding("exp022_ping_i_rate").

#plate("exp022")[
  *Classifiers trained without the loop (COBA, _n_ = #networks("coba")) and with it (PING, _n_ = #networks("ping")).*
  *a, b*~Accuracy and E rate on validation images, a line for each network. The dot marks the epoch of lowest validation loss, whose weights the probes use. Diamonds are the published values after the last epoch, which are of test images.
  *c, d*~All spikes of seed #example after its last epoch, on the first test image of a 0 (E navy, I red).
]

== Switching the loop on after training

exp038 reports that adding the loop after training cuts the E rate more than tenfold, and about halves accuracy.
We froze each COBA classifier and added the loop at #counted(probes.sweep_strengths.len(), "strength") _s_, scoring the same #counted(probes.test_images, "test image") at each (@ping_sweep).
Without the loop, accuracy was #finding("exp038_accuracy_off") and the E rate #finding("exp038_e_rate_off").
At _s_ = 1 the E rate was #finding("exp038_e_rate_on"), the I rate #finding("exp038_i_rate_on"), and the accuracy lost #finding("exp038_accuracy_lost").

The report also says, from rasters alone, that spikes gather into bursts as the loop strengthens.
We measured this as the excess of coincident spikes between E cells over chance (@ping_rasters).
In multiples of chance, the change from _s_ = 0.2 to 1 was #finding("exp038_grouping").

#plate("ping_sweep")[
  *The loop added to trained COBA classifiers.*
  *a, b*~Spikes of a random sample of cells of seed #example on test image 0 (E navy, I red).
  *c, d*~Rates over all cells, and test accuracy: a point for each of #counted(networks("coba"), "network"), with their mean and SD. Diamonds are published values, and the dotted line is our accuracy without the loop.
]

#plate("ping_rasters")[
  *Spike timing against loop strength.*
  *a*~The cells of @ping_sweep\a, on the same input spikes at each strength. The rates at the right count all cells.
  *b*~How much more often than by chance two E cells fire in the same #probes.grouping_bin_ms~ms, over #counted(probes.grouping_images, "test image"): a point for each of #counted(networks("coba"), "network"), with their mean and SD. The claim is tested with a paired _t_-test.
]

== Response to input strength

#let top = calc.max(..probes.uniform_rates_hz)
#let at-top(kind, column) = rounded(mean(values("ping/uniform_drive", column, network: kind, input_rate_hz: top)))
#let peak = calc.max(..probes.image_peak_rates_hz)
#let on-image(column) = rounded(mean(values("ping/image_drive", column, peak_rate_hz: peak)))
The report's auxiliary probes have no published values to compare (@ping_drive).
With every input channel at #top~Hz, E cells fired at #at-top("coba", "e_rate_hz")~Hz in COBA.
In PING they fired at #at-top("ping", "e_rate_hz")~Hz, and its I cells at #at-top("ping", "i_rate_hz")~Hz.
On one digit at a peak rate of #rounded(peak)~Hz, PING's rates were #on-image("e_rate_hz")~Hz (E) and #on-image("i_rate_hz")~Hz (I).

#plate("ping_drive")[
  *Rates against input strength, for seed #example.*
  *a, b*~All channels at one rate, as means of #counted(probes.uniform_trials, "trial"), on one scale.
  *c*~One trial of test image 0 at each peak rate.
  *d*~A random sample of cells in those trials (E navy, I red).
]
