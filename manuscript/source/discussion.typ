#import "/values.typ": *

#let share(prefix) = [#claims-like(prefix).filter(row => row.verdict == "replicated").len() of #claims-like(prefix).len()]

= Discussion

*A gain from gating need not come from the information in the gate.* A gate also scales the recurrent weights, and can silence them.
A constant gate, a gate from another trial, and a network with no recurrence separate the two (@controls#if ran("spiking") [, @spiking_controls]). The paper has none of these controls, and we recommend them.

*Examples do not settle a claim.* The paper shows its dynamics, geometry and replay in chosen networks.
We measured every seed. Of the claims of its Fig. 2, #tally(claims-like("fig2"))\; of Fig. 6, #tally(claims-like("fig6"))\; and of Fig. 7, #tally(claims-like("fig7")).
 The measures are ours, and so are the bounded gates of the last two circuits.

#if ran("ping") [
  *pinglab's models leave little to be guessed,* since their code is public. We replicated #share("exp023") claims of exp023 and #share("exp038") of exp038.
  #if ran("ping_controls") [
    The accuracy that a frozen network loses has two parts: information that is gone from the spikes, and a readout that no longer fits them. A refit removes the second as far as a linear readout can (@ping_controls\e), so the refitted comparison is the better guide to what a rhythm carries.
  ]
]

== Limits

Our cognitive tasks, time constants and criterion are a reading of what Zhang et al. leave unstated (@deviations).
A claim that fails here may hold under their own settings; the sensitivity map covers only some of the alternatives, mostly one at a time.
In several of their models we changed a stated setting. Verdicts on those models are verdicts on our changed versions, and each change rests on only a few pilot runs.

The margins say whether a value came out close to the published one. Few seeds give wide intervals, and an inconclusive claim is not evidence against the paper.
The PING controls concern static digits and a readout that sums spikes over the trial. They say nothing of tasks in which the time of a spike is itself the signal, and their intervals are not corrected for the number of comparisons.
