#import "/guards.typ": *

#let covers = ("navigation",)
#let places = like("fig7a_place") != () and holds(..like("fig7a_place"))
#let replays = holds("fig7f_shuffled", "fig7f_untrained")
#let no-need = fails("fig7b_speed", "fig7f_additive")

#let title = first-of(
  (places and replays and no-need, [Our hippocampus forms place cells and replay, and gains nothing from the gate]),
  (places and replays, [The hippocampal circuit forms place cells and replay]),
  [Navigation and replay],
)
#let answer = none

The third model is a loop through entorhinal cortex (EC) and the hippocampal areas DG, CA3 and CA1, which learns to track its position.
The paper reports that gating EC speeds learning up to a hundredfold.
We could not train it as stated: from the zero initial weights that we read in its Methods, the gate receives no gradient.
We drew those weights at random and penalised high rates, in both arms, so every verdict here is on a changed model.
#only-if(setting("navigation.areas.units") != 512)It also had #setting("navigation.areas.units") units in each area, where the paper has 512.

#plate("finding_navigation")[
  *The entorhinal-hippocampal circuit.*
  *a*~The rate map of the best-scoring cell of each area, in one gated network.
  *b*~Every seed, with the mean and its standard error. The dotted line is the error of staying at the start.
  *c*~Sequences in CA1 at rest. Points are seeds, and bars are medians (_n_ = #seeds("navigation/sequences", variant: "primary")).
]

The additive circuit needed #ours("fig7b_speed") times the gated one's updates (@finding_navigation\b).
#let moved = mean(values("navigation/convergence", "baseline_cm"))
#only-if(less(moved, 2))At the stated speed the animal is only about #short(moved)~cm from its start, so the task asks little more than to remember a position.
#only-if(places)Training made place cells in all three hippocampal areas (@finding_navigation\a).
#only-if(fails("fig7a_grid"))EC had no more grid cells than chance would give.
#only-if(replays)At rest, CA1 produced sequences, more than with shuffled or untrained weights (@finding_navigation\c).
#only-if(below("fig7f_additive", 0))Additive circuits, in which the paper finds none, scored higher still.
Our score rises with any smooth drift of the represented position, so it may count events that the authors would not call replay.
