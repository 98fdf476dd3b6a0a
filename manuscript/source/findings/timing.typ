#import "/guards.typ": *
#import "/studies/ping_timing/results.typ": answer as row, both, conclusion, costs, error, sigma, unchanged

#let covers = ("ping_timing",)
#let lost(..which) = -number(row(..which).effect)
#let (raw-cell, matched-cell) = (lost("cell", "frozen", by: "no"), lost("cell", "frozen"))
#let mostly-rate = error <= 2 and less(-number(row("cell", "frozen").low), raw-cell / 4)
#let some-timing = error <= 2 and both("refitted").any(costs)
#let networks = counted(unchanged("frozen").n, "network")

#let title = first-of(
  (mostly-rate and some-timing, [Smearing inhibition acts mostly through the rate, but its timing matters too]),
  (mostly-rate, [Smearing inhibition acts mostly through the rate]),
  [The timing of inhibition],
)
#let answer = [
  #only-if(mostly-rate)#if number(unchanged("frozen").n) == 1 [In one network, jittering] else [Jittering] the loop's spikes one by one costs #short(raw-cell) points, but only #short(matched-cell) once the firing rate is restored#if some-timing [, while moving whole bursts costs a few that a new readout does not win back].
]

Does the rhythm matter, or only the amount of inhibition?
pinglab's exp042 records the I spikes of a classifier trained with the loop, moves them in time, and plays them back.
Jitter _by cell_ moves each spike on its own and smears the bursts out, whereas jitter _by burst_ keeps them sharp but irregular (@finding_timing\a).
#let rate(jitter) = number(row(jitter, "frozen", by: "no").e_rate_hz)
#let usual = number(unchanged("frozen").e_rate_hz)
#only-if(less(rate("cell"), usual / 100))At an SD of #sigma~ms, jitter by cell silenced the E cells, and accuracy fell to #ours("exp042_cell_accuracy")~%.
#only-if(less(usual, rate("burst")))Jitter by burst instead raised their rate from #short(usual) to #short(rate("burst"))~Hz (@finding_timing\b).
#only-if(less(usual, rate("burst")))The report gives #theirs("exp042_burst_e_rate")~Hz for that rate.
Accuracy was then #ours("exp042_burst_accuracy")~%, against the report's #theirs("exp042_burst_accuracy")~%.
#only-if(number(unchanged("frozen").n) == 1)We have only one network here, so we cannot decide whether the report's values replicate.
#only-if(claim("exp042_burst_e_rate").protocol == "reduced")Ours also had less training than theirs.
#only-if(less(1, unchanged("frozen").n))Of the report's four values, #score(like("exp042")).

#plate("finding_timing")[
  *Inhibition moved in time,* in #networks.
  *a*~Spikes on one digit, as recorded and after each kind of jitter.
  *b*~The E rate that follows. Diamonds are published values.
  *c*~What jitter costs once the E rate is restored, with the readout frozen or refitted. Lines are 95~% intervals over #if number(unchanged("frozen").n) != 1 [networks and] #counted(setting("ping.probes.test_images"), "test image").
]

A jitter that changes the rate cannot show what timing does at a given rate.
So we went beyond the report, and scaled the input until the E cells fired as often as before (@finding_timing\c).
Jitter by cell then cost #short(lost("cell", "frozen")) points of accuracy, and jitter by burst #short(lost("burst", "frozen")).
With the readout fitted anew, they cost #short(lost("cell", "refitted")) and #short(lost("burst", "refitted")) points.
By the rule that we fixed beforehand, #conclusion.
#only-if(some-timing, not costs(row("cell", "refitted")))That rests on the bursts, since the cost of jitter by cell could not then be told from zero.
Digits do not change in time, and the readout sums spikes over the trial, so this says nothing of tasks in which the time of a spike is itself the signal.
