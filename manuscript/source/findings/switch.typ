#import "/guards.typ": *

#let covers = ("pfc_md",)
#let sooner = holds("fig5b_switch")
#let additive-learns = fails("fig5d_additive_fails") and above("fig5d_additive_fails", 50)
#let trials = grouped(median(values("pfc_md/contexts", "trials", block: "context 2", coupling: "multiplicative")))

#let title = first-of(
  (sooner and additive-learns, [A gating thalamus switches rules sooner, but an additive one also learns]),
  (sooner, [A gating thalamus switches rules sooner]),
  [The prefrontal cortex and thalamus],
)
#let answer = [#only-if(sooner)In a model of cortex and thalamus, the gate speeds a switch of rule #ours("fig5b_switch") times.]

The first of three brain models joins prefrontal cortex (PFC) to the mediodorsal thalamus.
A cue tells it whether to report a sight or a sound, and this rule is then reversed and later restored (@finding_switch\a, b).
The additive circuit needed #ours("fig5b_first") times the gated one's updates for the first rule, and #ours("fig5b_switch") times for the switch.
The paper calls its switches few-shot; the median gated circuit of ours took #trials trials.

#plate("finding_switch")[
  *Switching rules.* Points are seeds, and bars are medians with any 95~% intervals.
  *a, b*~Supervised learning (_n_ = #seeds("pfc_md/contexts")), and the ratio of additive to multiplicative updates with its 95~% interval.
  *c*~Learning the first rule when a correct choice is not always rewarded (_n_ = #seeds("pfc_md/runs") at each probability).
]

The paper reports that the additive circuit fails to learn when reward is uncertain.
#let learned(coupling) = converged(rows("pfc_md/runs", task: "cued", coupling: coupling).filter(row => less(row.probability, 1)))
With reward uncertain, #learned("additive") additive circuits of ours learned (@finding_switch\c).
So did #learned("multiplicative") gated ones.
#only-if(additive-learns)We chose the scale of the initial weights so that both circuits could learn. The authors' scale may differ, and an additive loop is sensitive to it.
