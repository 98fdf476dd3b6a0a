#import "/guards.typ": *

#let covers = ("navigation",)
#let places = like("fig7a_place") != () and holds(..like("fig7a_place"))
#let ordered = holds("fig7f_untrained")
#let replays = ordered and holds("fig7f_shuffled")
#let no-need = below("fig7b_speed", 2)

#let title = first-of(
  (places and replays and no-need, [Our altered hippocampus forms place cells and sequences, with little speed-up from the gate]),
  (places and no-need, [Our altered hippocampus forms place cells, with little speed-up from the gate]),
  (places and replays, [Our altered hippocampus forms place cells and sequences]),
  [Navigation and replay],
)
#let answer = none

The third model is a loop through entorhinal cortex (EC) and three areas of the hippocampus (DG, CA3 and CA1), which learns to track the position of a simulated animal.
The paper reports that gating EC speeds learning up to a hundredfold.
We could not train it as stated: from the zero initial weights that we read in its Methods, the gate receives no gradient.
We drew those weights at random and penalised high rates, in both arms, so every verdict here is on a changed model.
#only-if(setting("navigation.areas.units") != 512)It also had #setting("navigation.areas.units") units in each area, where the paper has 512.

#plate("finding_navigation")[
  *The entorhinal-hippocampal circuit.*
  *a*~Where in the arena the most clearly tuned cell of each area fires, in one gated network; white is silence and black its peak.
  *b*~Every seed, with the mean and its standard error. The dotted line is the error of staying at the start.
  *c*~Sequences in CA1 at rest. Points are seeds, and bars are medians (_n_ = #seeds("navigation/sequences", variant: "primary")).
]

The additive circuit needed #ours("fig7b_speed") times the gated one's updates (@finding_navigation\b).
#let moved = mean(values("navigation/convergence", "baseline_cm"))
#let ended = mean(values("navigation/convergence", "error_cm"))
#only-if(less(moved, 2))At the stated speed the animal is only about #short(moved)~cm from its start, so the task asks little more than to remember a position.
#only-if(less(moved, ended))Our networks' error fell to #short(ended)~cm, which is still above that, so longer training might yet separate the two.
#only-if(places)Training made _place cells_, which fire in one part of the arena, in all three hippocampal areas (@finding_navigation\a).
#only-if(fails("fig7a_grid"))EC had no more _grid cells_, which fire on a lattice, than chance would give.
The paper also reports _replay_: at rest, CA1’s cells fire in the order of their places.
#only-if(ordered)Ours did so more than with untrained weights#if replays [ or shuffled ones] else [, but not clearly more than with shuffled ones] (@finding_navigation\c).
#only-if(below("fig7f_additive", 0))Additive circuits, in which the paper finds no replay, scored higher than gated ones.
Our score rises with any smooth drift of the represented position, so it may count events that the authors would not call replay.
