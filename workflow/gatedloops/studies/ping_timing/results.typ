#import "/values.typ": *

#let sigma = setting("ping_timing.headline_sigma_ms")
#let unanswered = ("effect", "low", "high", "n", "accuracy", "e_rate_hz", "rate_error").map(column => (column, "")).to-dict()
#let answer(jitter, readout, by: "input") = rows(
  "ping_timing/answers", jitter: jitter, sigma_ms: sigma, restored: by, readout: readout,
).first(default: unanswered)
#let unchanged(readout) = rows("ping_timing/answers", jitter: "none", readout: readout).first(default: unanswered)
#let points(..which) = {
  let row = answer(..which)
  [#rounded(row.effect)~points#if row.low != "" { bracket(interval-of(row)) }]
}
#let both(readout) = ("cell", "burst").map(jitter => answer(jitter, readout))
#let error = calc.max(..both("frozen").map(row => number(row.rate_error)).map(x => if x.is-nan() { float.inf } else { x }))

// One point of accuracy is the smallest effect of interest.
#let costs(row) = row.high != "" and float(row.high) < 0 and float(row.effect) <= -1
#let is-free(row) = row.low != "" and float(row.low) > -1
#let conclusion = {
  if error > 2 [the E rate could not be restored, so timing and rate are not told apart]
  else if both("refitted").any(costs) [timing matters beyond the rate that it sets, even to a refitted readout]
  else if both("frozen").any(costs) and both("refitted").all(is-free) [timing matters only to the trained readout]
  else if both("frozen").any(costs) [timing matters to the trained readout, and whether it does to a refitted one is undecided]
  else if (both("frozen") + both("refitted")).all(is-free) [the loop's timing adds nothing beyond the rate that it sets]
  else [whether timing matters beyond the rate that it sets is undecided]
}

#let in-brief = [
  In #counted(unchanged("frozen").n, "PING classifier") on #counted(setting("ping.probes.test_images"), "test image"), #conclusion: at the unchanged E rate, jittering inhibition by #sigma~ms cell by cell changed accuracy by #points("cell", "frozen") with the readout frozen and by #points("cell", "refitted") with it refitted, and jittering it burst by burst by #points("burst", "frozen") and #points("burst", "refitted").
]

== Does the timing of inhibition matter, or only its amount?

exp042 records a trained PING network's I spikes, moves them in time, and replays them in place of the I cells (@ping_timing\a).
Every cell keeps its number of spikes.
Replayed unchanged, they gave an E rate of #rounded(unchanged("frozen").e_rate_hz)~Hz and an accuracy of #rounded(unchanged("frozen").accuracy)~%.
With each spike moved on its own, the E rate was #finding("exp042_cell_e_rate") and accuracy #finding("exp042_cell_accuracy").
With bursts moved as wholes, they were #finding("exp042_burst_e_rate") and #finding("exp042_burst_accuracy").

A jitter that changes the E rate cannot show what timing does at a given rate.
So we scaled the input weights until the mean E rate was the unchanged one, which leaves the amount of inhibition as it was (@ping_timing\d, e).
The largest remaining difference was #rounded(if error < float.inf { error })~%.
Brackets give 95~% intervals over networks and images.
#strong(in-brief)
#for jitter in setting("ping_timing.restored.also_by_inhibition").dedup() [
  With the inhibition scaled instead, to within #rounded(answer(jitter, "frozen", by: "inhibition").rate_error)~% of the rate, jitter by #jitter changed accuracy by #points(jitter, "frozen", by: "inhibition"), and by #points(jitter, "refitted", by: "inhibition") after refitting.
]
A replay opens the loop, and only the mean rate over images is restored: a faint digit may still draw fewer spikes than the loop would give it.

#plate("ping_timing")[
  *Jittered inhibition.* A point is one of #counted(seeds("ping_timing/runs"), "network"), and the colours of *b* hold throughout.
  *a*~A sample of cells on one test image (E navy, I red), at σ = #sigma~ms.
  *b, c*~The E rate and the accuracy that follow, with the mean and SD over networks.
  *d, e*~Accuracy less that of the unchanged replay, once the E rate is restored. Bars are 95~% intervals over networks and images. The two scales differ.
]
