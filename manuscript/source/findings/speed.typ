#import "/guards.typ": *

#let covers = ("cognitive",)
#let held = tasks-where("fig1b_", holds)
#let weaker = tasks-where("fig1b_", name => judged(name, "weaker"))
#let reversed = tasks-where("fig1b_", name => fails(name) and below(name, 1))
#let missed = tasks-where("fig1b_", fails).filter(task => task not in reversed)
#let open = tasks-where("fig1b_", is-open)
#let claims(found) = found.map(task => "fig1b_" + task)

#let title = first-of(
  (held.len() == tasks.len(), [The gate speeds learning on every cognitive task]),
  (held.len() >= 3, [The gate speeds learning on #in-words(held.len()) of the five cognitive tasks]),
  (held != () and reversed + missed + weaker != (), [The gate speeds learning on some cognitive tasks, and not on all]),
  [Learning speed on the cognitive tasks],
)
#let answer = [
  #only-if(held != ())The published speed-up from gating, of two to ten times, holds on #in-words(held.len()) of the five cognitive tasks#if reversed != () [, and is reversed on #in-words(reversed.len())].
]

The paper's central claim is that a multiplicative network learns five cognitive tasks two to ten times sooner than an additive one.
The tasks come from Yang et al. @yang and Mante et al. @mante.
A network must respond or withhold (Go/NoGo), make a decision (DM) between two noisy inputs after a fixed delay (DM fixed) or at once (DM RT), combine two senses (Multisensory), or attend to the feature that a context names (Mante).
The paper once calls DM RT a delayed task, whereas ours has no delay.
We trained both networks at the paper's size and learning rate, and counted the weight updates until each did its task (@finding_speed).

#plate("finding_speed")[
  *Learning speed, at our reading of the paper's settings.*
  *a*~Rates _r_ return to the same units through weights _W_. The relay's output _h_ is added to that input, or gates _W_.
  *b*~#seed-marks There are #seeds("cognitive/tasks") seeds of each network, and the criterion is #setting("cognitive.criterion.accuracy")~% correct.
  *c*~The median ratio of additive to multiplicative updates, with its 95~% interval. Diamonds mark the least published value.
]

#only-if(held != ())The claim holds on #named(held), where the additive network needed #range-of(claims(held)) times as many updates.
#only-if(claims(held).any(name => claim(name).bound == "lower"))Many additive runs never finished #named(held.filter(task => claim("fig1b_" + task).bound == "lower")), so that ratio is a lower bound.
#only-if(weaker != ())On #named(weaker) the gate helped, but by less than twofold.
#only-if(missed != ())On #named(missed) it did not give the published speed-up.
#only-if(open != ())On #named(open) the ratio was #range-of(claims(open)), too uncertain to decide.
#only-if(reversed != ())On #named(reversed) the additive network was the faster, and needed #range-of(claims(reversed)) times the updates.
#let quick = median(values("cognitive/tasks", "updates", task: "go_nogo", coupling: "multiplicative"))
#only-if(reversed == ("go_nogo",), less(quick, 200))That task is easy for both: the gated network too learned it in about #short(quick) updates.
#let small = like("ed1_").filter(holds)
#only-if(small != ())The paper also reports an advantage with very small batches, and we found it on #in-words(small.len()) of the #in-words(like("ed1_").len()) tasks that it lists (@ed1).
#only-if(fails("fig2a_frozen"))It finds that random, fixed weights to and from the relay cost little, whereas ours took #ours("fig2a_frozen") times the updates (@fig2).

#let map = rows("cognitive/sensitivity")
// The paper does state a sigmoid gate for these weights.
#let (open-settings, literal) = (map.filter(row => "gate" not in row.variant), rows("cognitive/sensitivity", variant: "linear gate, uniform weights"))
#let cells(found, support) = if found == () { absent } else { found.filter(row => row.support == support).len() }
#only-if(open-settings.any(row => row.support == "for"), open-settings.any(row => row.support == "against"))The size of the advantage depends on how the networks are trained and scored.
We repeated every task under #in-words(open-settings.map(row => row.variant).dedup().len()) such choices, with #counted(most(column-of(map, "n")), "seed") each (@sensitivity).
Of those comparisons, #cells(open-settings, "for") support a twofold speed-up and #cells(open-settings, "against") rule it out, while the rest are undecided.
#only-if(literal != (), literal.all(row => row.support != "for"))The sigmoid that the paper puts on its gate may matter too: without it, and from PyTorch's default weights, no task showed the speed-up.
