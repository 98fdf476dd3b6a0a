#import "/guards.typ": *
#import "/studies/gain/results.typ": answer as row, tuned-tasks as found

#let covers = ("gain",)
#let times(..which) = bounded(row(..which), row(..which).effect)
#let (before, after, vanilla) = (row("as published", "additive"), row("tuned", "additive"), row("tuned", "vanilla"))

// The additive arm was behind, and tuning took it to less than that and less than twofold.
#let lead-shrinks = before.finding == "gate ahead" and less(after.high, 2) and less(after.high, before.effect)
#let conclusion = (
  "equivalent": [the gate adds nothing that a suitable gain and learning rate do not give],
  "gate behind": [a network with no feedback learns faster than the gated one],
  "gate ahead": [the gate still learns faster than a network with no feedback],
).at(vanilla.finding, default: [it is undecided whether the gate differs from no feedback at all])

#let title = first-of(
  (lead-shrinks and after.finding != "gate ahead", [Tuned alike, an additive network catches up on average]),
  (lead-shrinks, [Tuning both networks alike shrinks the gate's lead]),
  [The gate and the gain],
)
#let ahead = found("additive", "gate ahead").filter(task => task in found("vanilla", "gate ahead"))
#let behind = found("additive", "gate behind")
#let answer = [
  With each network's initial weights and learning rate tuned alike, the additive one needs between #short(after.low) and #short(after.high) times the gated one's updates on average#if ahead == ("dm_fixed",) [, though the gate keeps its lead on the task that needs memory].
]

Why should a gate speed learning?
The paper proposes that it strengthens the connections between units that are active together, and steers their gradients.
A plainer possibility is that it weakens all the recurrent connections.
Each weight is multiplied by two gates that start near one half, which leaves about a quarter of its strength, or _gain_, whereas additive feedback raises the gain.
The paper compares the two at one shared setting and says that it tuned neither, so it does not claim to have separated gate from gain.
We did so by scaling the initial weights, and added a _vanilla_ network with no feedback.

#plate("finding_gain")[
  *The gate and the gain.*
  *a*~Each seed's geometric mean over the tasks. A triangle had a run that reached the cap.
  *b, c*~Updates relative to the multiplicative network, with 95~% intervals. An arrowhead is an open end, and the grey band marks differences too small to matter. Tuned networks have #counted(after.n, "seed").
]

Before any tuning, the additive network needed #times("as published", "additive") times the gated one's updates over all tasks (@finding_gain\a, b).
The vanilla network needed #times("as published", "vanilla") times.
With the additive network's gain cut to #setting("gain.matched_gain"), to match the gated one, its ratio was #times("matched gain", "additive").
We then gave all three networks the same search over gains and learning rates, on separate seeds.
So tuned, the additive network needed between #short(after.low) and #short(after.high) times the updates (95~% interval).
The vanilla network needed between #short(vanilla.low) and #short(vanilla.high) times, so by our rule #conclusion.
#only-if(vanilla.finding == "undecided", less(vanilla.high, 1.25))Averaged over the tasks, any lead of the gate is too small to matter, but we cannot exclude that the vanilla network is the faster.

#only-if(ahead != ())The gate kept a lead over both rivals on #named(ahead) (@finding_gain\c).
#only-if(ahead == ("dm_fixed",))That is our one task with a memory delay, and there the additive network needed #times("tuned", "additive", task: "dm_fixed") times the updates.
#only-if(behind != ())The additive network was the faster on #named(behind).
These comparisons are of one size of network under one criterion, and those of single tasks are not corrected for their number.
