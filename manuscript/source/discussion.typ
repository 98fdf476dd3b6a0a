#import "/guards.typ": *
#import "/findings.typ": *

#let found(name) = if "finding_" + name in build.figures { defined(module-at("/findings/" + name + ".typ")) } else { (:) }
#let so(name, fact) = found(name).at(fact, default: false)
#let gate-leads = found("speed").at("held", default: ()) != ()

= Discussion

#if skipped != () [What follows rests only on the studies that ran. We did not run #titles(skipped).]

#only-if(gate-leads or so("loop", "agrees"))*What holds.*
#only-if(gate-leads, so("memory", "lasts"), so("switch", "sooner"))Zhang et al. describe a real difference between two kinds of feedback.
#only-if(gate-leads, so("memory", "lasts"), so("switch", "sooner"))At our reading of their settings, the gated network learned several tasks sooner than the additive one, switched rules sooner, and kept a memory for longer.
#only-if(gate-leads)For someone who builds a thalamocortical model and does not tune it, that is a practical reason to try a gate.
#only-if(like("logs_line").filter(holds).len() > 0.8 * like("logs_line").len(), gate-leads)Where we had their code, on the spiking line task, our accuracies matched their logs.
#only-if(so("loop", "agrees"))pinglab's results on the added loop came out the same in independent code, down to the firing rates.

#let limits = (
  (found("speed").at("reversed", default: ()) != (), [a speed-up on every task]),
  (fails("fig2e_oscillation", "fig2f_oscillation"), [oscillations in the delay]),
  (so("pulvinar", "differs"), [the difference between the two cortical areas of the pulvinar model]),
).filter(array.first).map(array.last)
#only-if(limits != ())*What does not.*
We did not find #if limits == () { absent } else { limits.join(", ", last: ", or ") }.
#only-if(limits != (), fails("fig7b_speed"))Our altered, shorter-trained hippocampus showed little speed-up, which does not settle whether the authors' does.
#only-if(limits != (), so("switch", "additive-learns"))The additive thalamus learned from uncertain reward, but at an initial scale that we chose so that it could.

#only-if(so("gain", "lead-shrinks"))*Why.*
#only-if(so("gain", "lead-shrinks"))A sigmoid gate does two things at once: it makes the recurrence depend on activity, and it makes it weaker.
#only-if(so("gain", "lead-shrinks"))The paper stresses the first, and also finds a less variable recurrent input in its smallest networks, which we read as the second.
#only-if(so("gain", "lead-shrinks"))Our tuning suggests that the second explains much of the difference in learning speed, since an additive network with weaker initial weights caught up.
#only-if(so("gain", "lead-shrinks"), so("spiking", "matched"))The spiking line task needs no recurrence, so it cannot separate the two.
#only-if(so("gain", "lead-shrinks"), found("gain").at("ahead", default: ()) == ("dm_fixed",))What survived tuning was the task that needs a memory, and that is where we would look for a benefit of gating itself.
#only-if(so("gain", "lead-shrinks"), so("timing", "mostly-rate"))The inhibitory loop teaches a like lesson, since most of what smeared inhibition costs comes from the change in rate.
#only-if(so("gain", "lead-shrinks"), so("timing", "mostly-rate"))In both studies, the most telling control was a network matched in its overall level of activity or gain.

#only-if(testing("zhang"))*What would change our mind.*
#only-if(testing("zhang"))We worked from the text of Zhang et al., without its displayed equations, supplementary tables or images.
#only-if(testing("zhang"))The authors link code for all their models, but we had only that for the spiking networks.
#only-if(testing("zhang"))Those tables and that code may fix settings that we had to choose, and a claim that fails here may hold under them.
#only-if(testing("zhang"))We would take the authors' own settings over ours.
#only-if(so("gain", "lead-shrinks"))A lead that survives equal tuning in larger networks, or on harder tasks, would show that the gate does more than we found.
#only-if(ledger.any(row => is-open(row.claim)))More seeds would settle many of the undecided claims, in either direction.
#only-if(testing("zhang"))We had none of the recordings from mice, monkeys or people with which the paper compares its models, so we make no claim about the brain.
