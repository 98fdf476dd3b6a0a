#import "/studies.typ": *

= Discussion

#if skipped != () [
  What follows rests only on the studies that ran. A claim that was not run is neither supported nor put in doubt here.
]

#let gate-controls = ("controls", "spiking_controls").filter(name => name in build.figures)
#if gate-controls != () [
  *A gain from gating need not come from the information in the gate.* A gate also scales the recurrent weights, and can silence them.
  Controls whose gate carries no information, or that have no recurrence, separate the two (#gate-controls.map(name => ref(label(name))).join(", ")). The paper has none of these controls, and we recommend them.
]

#let by-example = ("2", "6", "7").filter(number => claims-like("fig" + number) != ())
#if by-example != () [
  *Examples do not settle a claim.* The paper shows its dynamics, geometry and replay in chosen networks. We measured every seed, with measures of our own.
  #for number in by-example [Of the claims of its Fig.~#number that we tested, #tally(claims-like("fig" + number)). ]
]

#if testing("pinglab") [
  *pinglab's models leave little to be guessed,* since their code is public.
  #for name in ("exp023", "exp022", "exp038") [Of the claims of #name that we tested, #tally(claims-like(name)). ]
  #if ran("ping_controls") [
    The accuracy that a frozen network loses has two parts: information that is gone from the spikes, and a readout that no longer fits them. A refit removes the second as far as a linear readout can (@ping_controls\e), so the refitted comparison is the better guide to what a rhythm carries.
  ] else [
    Our controls for the loop were not run, so we cannot say whether its rhythm matters beyond the lower rate, or whether retraining recovers accuracy.
  ]
]

== Limits

#if testing("zhang") [
  Our tasks, time constants and criteria are a reading of what Zhang et al. leave unstated (@deviations). A claim that fails here may hold under their own settings.
  Where we changed a setting that they state, a verdict is on our changed model, and is labelled "departed". The search that led to it is recorded with the code.
]

The margins say whether a value came out close to the published one. Few seeds give wide intervals, and an inconclusive claim is not evidence against its source.
#if ran("ping_controls") [
  The PING controls concern static digits and a readout that sums spikes over the trial. They say nothing of tasks in which the time of a spike is itself the signal, and their intervals are not corrected for the number of comparisons.
]
