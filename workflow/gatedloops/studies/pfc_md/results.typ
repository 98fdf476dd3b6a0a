#import "/values.typ": *

#let trials(block, coupling) = grouped(median(values("pfc_md/contexts", "trials", block: block, coupling: coupling)))
#let learned(coupling) = converged(rows("pfc_md/runs", task: "cued", coupling: coupling))
#let unstable(table, coupling) = how-many(rows(table, coupling: coupling), row => float(row.skipped_updates) > 0)
#let choosing(coupling) = rounded(mean(values("pfc_md/stability", "chose", coupling: coupling)))

== The PFC-MD circuit

A network of excitatory and inhibitory units, standing for prefrontal cortex (PFC), exchanges activity with an excitatory mediodorsal thalamus (MD). It learns a rule, which is then reversed (@fig5).
The paper reports that a multiplicative MD lets it switch within a few trials, and learn from uncertain reward where an additive one cannot.
Under supervision, with #counted(seeds("pfc_md/contexts"), "seed"), additive over multiplicative updates were #finding("fig5b_first") for the first context, #finding("fig5b_switch") for the switch and #finding("fig5b_return") for the return.
The paper calls its switches few-shot. Our median multiplicative network needed #trials("context 2", "multiplicative") trials to switch, and our median additive one #trials("context 2", "additive").

Under uncertain reward, the paper reports that additive circuits never learn the task.
The share of ours that did at 80~% reward was #finding("fig5d_additive_fails"). Over all reward probabilities, #learned("additive") additive and #learned("multiplicative") multiplicative circuits learned it.
For multiplicative circuits, 80~% reward took #finding("fig5d_uncertainty") the updates of 90~% reward, and #finding("fig5f_latency") the trials to switch. Their rates of choosing differed by #finding("fig5e_choice").
With a batch of #setting("pfc_md.rewarded.small_batch"), additive less multiplicative SD of that rate was #finding("fig5g_stability").
A network that has stopped choosing is also steady; the mean rates were #choosing("additive")~% (additive) and #choosing("multiplicative")~% (multiplicative).

In Go/NoGo, 70~% reward took #finding("fig5i_uncertainty") the updates of certain reward, and #finding("fig5k_latency") the trials to reverse.
Under certain reward, additive over multiplicative latency was #finding("fig5l_latency").
We do not have the human data with which the paper compares these curves.

A linear gate makes the recurrence cubic in the rates, so activity can explode within a trial.
Training then steps back to the last finite weights. That was needed in #unstable("pfc_md/runs", "multiplicative") rewarded multiplicative runs and #unstable("pfc_md/runs", "additive") additive ones, and in #unstable("pfc_md/contexts", "multiplicative") and #unstable("pfc_md/contexts", "additive") supervised blocks.

#plate("fig5")[
  *The PFC-MD circuit (their Fig. 5).* Additive coupling is blue and multiplicative orange, except in *e* and *j*.
  *a*~The circuit, whose thalamus adds to PFC or multiplies its weights, and the rules.
  *b*~Supervised updates in each context (_n_ = #seeds("pfc_md/contexts")). #seed-marks
  *d-g*~The cued task and *i-l*~Go/NoGo, learned from reward (_n_ = #seeds("pfc_md/runs"), rank-sum tests). Triangles are censored, and the numbers above *d* and *i* are ratios as in *b*.
  Curves are seeds, with their mean and its standard error; those around a switch (dotted) are averaged in bins of trials, and leave out networks that never learned the first rule.
]
