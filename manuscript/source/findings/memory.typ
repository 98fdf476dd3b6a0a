#import "/guards.typ": *

#let covers = ("integration", "dynamics")
#let lasts = holds("fig2e_accuracy") and holds("fig1e_mean_80")
#let cycles = ("fig2e_oscillation", "fig2f_oscillation", "fig2g_repeats")
#let choices(coupling) = short(mean(values("cognitive/delays", "forced_accuracy", coupling: coupling, delay_ms: 900)))

#let title = first-of((lasts, [Gated networks hold a memory for longer]), [Memory across a delay])
#let answer = [#only-if(lasts)Gated networks hold a memory better through longer delays than they were trained on.]

The paper also reports that gated networks keep a memory through a delay longer than any in their training.
We tripled the delay of DM fixed (@finding_memory\a).
Multiplicative networks then chose the right class in #choices("multiplicative")~% of trials, and additive ones in #choices("additive")~%.
In the paper's smallest networks, which add up noisy evidence @aitken, the gate gained #ours("fig1e_mean_80") points of accuracy across the longest pause (@finding_memory\b).
#only-if(judged("fig1d_speed", "weaker", "not replicated"))Their speed-up in learning, at #ours("fig1d_speed") times, fell short of the published #theirs("fig1d_speed").
#only-if(holds("fig1d_speed"))They also learned #ours("fig1d_speed") times sooner, as published.

#plate("finding_memory")[
  *Delays longer than the trained one,* which is the first in each panel. Points are seeds, and bars are medians.
  *a*~Choices between the two classes; chance is dotted (_n_ = #seeds("cognitive/delays")).
  *b*~Three-unit integrators (_n_ = #seeds("integration/delays")).
  *c*~How far the direction of activity turns during the delay. We count a full turn (dotted) as an oscillation.
]

The paper links this memory to oscillations, which it finds in some gated networks.
#let seen(name) = less(0, claim(name).ours)
#only-if(cycles.all(has-verdict), not cycles.any(seen))By our measures, none of our #seeds("cognitive/delays") gated networks oscillated (@finding_memory\c).
#only-if(rows("cognitive/delays", coupling: "additive", delay_ms: 900, oscillates: "True") != ())Additive networks did turn, in #how-many(rows("cognitive/delays", coupling: "additive", delay_ms: 900), row => row.oscillates == "True") cases at the tripled delay.
#only-if(is-open(..cycles))So few networks cannot rule out something that happens only sometimes.
#only-if(cycles.any(holds))By our measures, #ours("fig2e_oscillation")~% of gated networks oscillated in the tripled delay, and #ours("fig2f_oscillation")~% approached a limit cycle in one twice as long again (@finding_memory\c).
#only-if(lasts, not cycles.any(seen))In our networks, at least, the better memory did not need an oscillation.
#only-if(holds("ed4_multiplicative"))Its two-unit illustration holds: a change of context alters the kind of dynamics more often through a gate than through an added input (@ed4).
