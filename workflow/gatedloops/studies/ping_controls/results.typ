#import "/values.typ": *

#let full = most(values("ping_controls/runs", "loop_strength"))
#let names = (
  input_scale: [scaled input weights],
  tonic: [tonic inhibition],
  shuffled: [the shuffled replay],
  rhythmic: [the rhythmic replay],
)
#let unanswered = ("effect", "low", "high", "n", "loop_strength", "e_rate_hz", "rhythmicity", "spikes_per_decision").map(column => (column, "")).to-dict()
#let answer(kind, how, versus, strength: full) = rows(
  "ping_controls/answers", suppression: kind, retraining: how, versus: versus, loop_strength: strength,
).first(default: unanswered)
#let with-interval(row, unit) = [#rounded(row.effect)~#unit#if row.low != "" { bracket(interval-of(row)) }]
#let accuracy(kind, how, ..where) = with-interval(answer(kind, how, "nothing", ..where), [%])
#let points(kind, how, versus) = with-interval(answer(kind, how, versus), [points])
#let of-loop(how, column) = rounded(answer("loop", how, "nothing").at(column))
#let sign-of(row) = if row.low == "" { 0 } else if float(row.low) > 0 { 1 } else if float(row.high) < 0 { -1 } else { 0 }
#let against-loop(how) = names.pairs().map(((kind, name)) => [#points(kind, how, "loop") with #name]).join(", ", last: " and ")
#let arrhythmic = ("input_scale", "tonic", "shuffled")
#let no-worse(how) = arrhythmic.filter(kind => sign-of(answer(kind, how, "loop")) >= 0).map(kind => names.at(kind))
#let conclusion(how) = if arrhythmic.any(kind => answer(kind, how, "loop").low == "") { absent } else if no-worse(how).len() == 0 [the loop did better than every control without a rhythm] else [the loop did not do measurably better than #no-worse(how).join(" or "), which #if no-worse(how).len() == 1 [has] else [have] no rhythm]
#let ping = rows("ping_controls/answers", retraining: "from_start", versus: "nothing").first(default: unanswered)

#let sided(kind, side) = rows("ping_controls/answers", suppression: kind, retraining: "none", versus: "loop").filter(row => sign-of(row) == side).len()

#let in-brief = [
  At the same mean rate, at full strength and with frozen weights, #conclusion("none")#if sided("input_scale", 1) > 0 [, though scaled input beat it at #counted(sided("input_scale", 1), "strength")].
  Refitting only the readout took accuracy at full strength from #rounded(answer("loop", "none", "nothing").effect)~% to #rounded(answer("loop", "readout", "nothing").effect)~%, after which #conclusion("readout").
]

== Is it the rhythm, or only the lower rate?

The report leaves open whether gamma timing matters, since the loop changes both the timing of E spikes and their number.
We lowered the same frozen classifiers' E rate to the loop's in four other ways (@ping_controls\a).
Three have no rhythm: scaled input weights, a tonic inhibition, and a replay of the loop's own I spikes at shuffled times. The fourth replays another image's I spikes, which keeps the rhythm and removes the feedback.
On the test images, no control's rate was more than #rounded(most(values("ping_controls/matches", "mismatch_percent")))~% from the loop's.
That matches the mean over images. The loop also evens out the rate between images, whereas under a control a faint digit draws few spikes, as in @ping_controls\a.
Brackets in this section and the next are 95~% intervals over #counted(seeds("ping_controls/runs"), "network") and #counted(setting("ping.probes.test_images"), "test image").

#let loops = rows("ping_controls/answers", suppression: "loop", retraining: "none", versus: "nothing").filter(row => float(row.loop_strength) > 0)
#let weakest = loops.sorted(key: row => float(row.loop_strength)).first(default: unanswered)
#let across(found, column) = span(column-of(found, column))
The loop's rhythmicity went from #rounded(weakest.rhythmicity) at _s_ = #rounded(weakest.loop_strength) to #of-loop("none", "rhythmicity") at _s_ = #full.
Its frequency ranged over #across(loops, "frequency_hz")~Hz (@ping_controls\b, c).
At full strength, the index was #rounded(answer("rhythmic", "none", "nothing").rhythmicity) under the rhythmic replay and #across(arrhythmic.map(kind => answer(kind, "none", "nothing")), "rhythmicity") under the other controls.

At full strength and #of-loop("none", "e_rate_hz")~Hz, the loop left an accuracy of #accuracy("loop", "none"), against #accuracy("loop", "none", strength: 0) with no suppression.
The controls' accuracy less the loop's was #against-loop("none").
*So at this strength #conclusion("none").*
Over all #counted(loops.len(), "strength") (@ping_controls\d), the loop did measurably #names.pairs().map(((kind, name)) => [better than #name at #sided(kind, -1) and worse at #sided(kind, 1)]).join("; ", last: "; and ").

== Can retraining recover accuracy?

We first refitted only the readout, which leaves every E and I spike as it was (@ping_controls\e, f).
*With the loop at full strength, that changed accuracy by #points("loop", "readout", "frozen"), to #accuracy("loop", "readout").*
The same refit without suppression scored #accuracy("loop", "readout", strength: 0), so the loop's remaining effect was #points("loop", "readout", "unsuppressed").
After refitting, the controls' accuracy less the loop's was #against-loop("readout"). Here #conclusion("readout").

#let tuned = setting("ping_controls.fine_tuning.suppressions").dedup()
#if "loop" in tuned [
  Fine-tuning the input and readout weights with the loop on gave #accuracy("loop", "full"), at an E rate of #of-loop("full", "e_rate_hz")~Hz.
]
#for kind in tuned.filter(kind => kind != "loop") [
  With #names.at(kind) it gave #accuracy(kind, "full"), at #rounded(answer(kind, "full", "nothing").e_rate_hz)~Hz.
]
PING trained from the start (#counted(ping.n, "network"), #counted(most(values("ping/learning", "epoch", network: "ping")), "epoch")) scored #with-interval(ping, [%]) at #rounded(ping.e_rate_hz)~Hz; the refitted loop differed from it by #points("loop", "readout", "from_start").
That comparison favours the added loop, since PING's readout was not refitted.
#let spikes(row) = grouped(row.spikes_per_decision)
A decision took #spikes(answer("loop", "none", "nothing", strength: 0)) E and I spikes with no suppression, #spikes(ping) in that PING, #spikes(answer("loop", "readout", "nothing")) with the added loop, and #spikes(answer("input_scale", "readout", "nothing")) with scaled input (@ping_controls\g).

#plate("ping_controls")[
  *The loop beside other ways of lowering the E rate.* A point is one of #counted(seeds("ping_controls/runs"), "network"), and lines are means. The colours of *d* hold throughout.
  *a*~A sample of cells on test image 0 (E navy, I red).
  *b, c*~Rhythmicity of the E population, and the loop's frequency. A control is drawn at the strength whose rate it matches.
  *d, e*~Accuracy against rate, with the trained and with a refitted readout.
  *f*~Bars are 95~% intervals over networks and images. *g*~The same networks, by their E and I spikes in one presentation.
]
