#import "/guards.typ": *

#let covers = ("integration", "dynamics")
#let lasts = holds("fig2e_accuracy") and holds("fig1e_mean_80")
#let cycles = ("fig2e_oscillation", "fig2f_oscillation", "fig2g_repeats")
#let choices(coupling) = short(mean(values("cognitive/delays", "forced_accuracy", coupling: coupling, delay_ms: 900)))

#let title = first-of((lasts, [Gated networks hold a memory for longer]), [Memory across a delay])
#let answer = [#only-if(lasts)Gated networks hold a memory better through longer delays than they were trained on.]

The paper also reports that gated networks keep a memory through a delay longer than any in their training.
We tripled the delay of DM fixed (@finding_memory\a).
On average, gated networks then chose the right class in #choices("multiplicative")~% of trials, and additive ones in #choices("additive")~%.
In the paper's smallest networks, which add up noisy evidence @aitken, the gate added #ours("fig1e_mean_80") points of accuracy across the longest pause (@finding_memory\b).
#only-if(judged("fig1d_speed", "weaker", "not replicated"))Their speed-up in learning was #ours("fig1d_speed") times, short of the published #fixed(claim("fig1d_speed").published, digits: 0).
#only-if(holds("fig1d_speed"))They also learned #ours("fig1d_speed") times sooner, as published.

#plate("finding_memory")[
  *Delays longer than the trained one,* which is the first in each panel. Points are seeds, and bars are medians.
  *a*~Choices between the two classes; chance is dotted (_n_ = #seeds("cognitive/delays")).
  *b*~Three-unit integrators (_n_ = #seeds("integration/delays")).
  *c*~How far the direction of activity turns during the delay; a full turn is dotted.
]

The paper links this memory to oscillations, which it finds in some gated networks.
#let turned(coupling, delay) = rows("cognitive/delays", coupling: coupling, delay_ms: delay).filter(row => less(1, row.turns)).len()
#let measured = seeds("cognitive/delays", delay_ms: 1800) != absent
#only-if(measured)In the tripled delay, activity turned a full circle in #in-words(turned("multiplicative", 900)) of the gated networks and #in-words(turned("additive", 900)) of the additive ones (@finding_memory\c).
#only-if(measured)With the delay doubled again it did so in #turned("multiplicative", 1800) gated networks, of which #in-words(rows("cognitive/delays", coupling: "multiplicative", delay_ms: 1800, cycling: "True").len()) met our stricter test for a sustained cycle.
#only-if(is-open(..cycles))Our networks are too few to rule out something that happens only sometimes.
#only-if(fails(..cycles))Such oscillations are therefore rare at our settings, if they occur, though the paper claims only that they happen sometimes.
#only-if(lasts, measured, turned("multiplicative", 900) < turned("additive", 900))In our networks, at least, the better memory went with less rotation and not more.
#only-if(holds("ed4_multiplicative"))The paper's two-unit illustration holds: a change of context alters the kind of dynamics more often through a gate than through an added input (@ed4).
