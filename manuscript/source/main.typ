#import "results.typ": *

#let title = [Feedback loops in neural networks: two replications]
#set document(title: title, date: none)
#set page(paper: "a4", margin: (x: 2.2cm, y: 2.3cm), numbering: "1")
#set text(size: 10.5pt, lang: "en", region: "gb")
#set par(justify: true)
#set heading(numbering: "1.1")
#set math.equation(numbering: "(1)")
#set table(stroke: none, inset: (x: 4pt, y: 3pt))
#show heading: set block(above: 1.4em, below: 0.8em)
#show figure.caption: set text(size: 9pt)
#show figure.caption: set align(left)
#show figure.where(kind: table): set figure.caption(position: top)
#show table: set text(size: 8.5pt)
#show table: set par(justify: false)

#align(center)[
  #text(hyphenate: false, size: 16pt, weight: "bold", title)

  The gatedloops project
]

#let tested = ledger.filter(row => row.ours != "")

#pad(x: 1.2cm)[
  *Abstract.* We test two studies of feedback in neural networks.
  Zhang and colleagues report that a recurrent network learns faster when feedback multiplies its weights than when feedback is added to its input.
  The pinglab project reports what an inhibitory loop does to the firing and accuracy of spiking classifiers.
  We rebuilt both models from their descriptions, with our own code, and judged each claim under a rule fixed in advance.
  #if tested.len() > 0 [Of the #counted(tested.len(), "claim") that we tested, #tally(tested).]
  #if tested.len() < ledger.len() [We could not test, or did not run, #counted(ledger.len() - tested.len(), "other").]
  #if ran("cognitive") [
    On the cognitive tasks, the updates needed with additive feedback, relative to multiplicative, were #overview("fig1b").
    #let map = rows("cognitive/sensitivity")
    The published speed-up held in #map.filter(row => row.holds == "True").len() of #map.len() combinations of task and setting.
  ]
  #if ran("spiking") [
    In spiking networks, coupling shortened convergence on a line task by #overview("fig4b_speed").
  ]
  #if ran("ping") [
    When the inhibitory loop was added to trained classifiers, the excitatory rate was #finding("exp038_e_rate_on"), and the accuracy lost was #finding("exp038_accuracy_lost").
  ]
]

= Introduction

The thalamus has few connections within itself, but it exchanges signals with the cortex.
Zhang et al. @zhang model this as a recurrent network whose activity returns through a feedforward relay, and propose that the returning signal gates the recurrent weights.
They report that such multiplicative coupling learns several times faster than additive coupling, and holds memories for longer.
We test its seven figures and nine Extended Data (ED) figures: rate and spiking networks under three kinds of learning, and three models of brain circuits.
The text available to us leaves out several settings, so we also map how the result depends on them.

In the pyramidal-interneuron gamma (PING) circuit, excitatory (E) cells recruit inhibitory (I) cells, which then silence the E cells until the inhibition has decayed.
The pinglab project @pinglab asked what this loop does to a network that has a task to perform.
Its experiment exp023 characterises the untrained circuit, exp022 trains classifiers with the loop (PING) and without it (COBA), and exp038 adds the loop to classifiers that were trained without it.
The last reports that E cells then fire far less and that accuracy falls.

This article is typeset by the pipeline that ran the simulations, and every result and verdict in it is read from that run's tables.

= Results

@ledger lists the claims. In the text, each estimate is followed by its interval over seeds, the published value and the verdict (@verdicts).

#for (study, heading-text) in (
  cognitive: [The cognitive tasks],
  integration: [The integration task],
  sequences: [Text and images],
  dynamics: [Phase portraits and recordings],
  reinforcement: [Reinforcement learning],
  spiking: [Spiking networks],
  pfc_md: [The PFC-MD circuit],
  pulvinar: [The pulvinar],
  navigation: [Navigation and replay],
  exp023: [The untrained PING circuit],
  ping: [The classifiers],
) {
  if ran(study) { include study + ".typ" } else [
    == #heading-text
    This study was skipped.
  ]
  if study == "dynamics" { include "gated_plates.typ" }
  place.flush()
}

= Methods

#include "gated_methods.typ"
#if ran("sequences") { include "sequences_methods.typ" }
#if ran("reinforcement") or ran("pfc_md") { include "reward_methods.typ" }
#if ran("spiking") { include "spiking_methods.typ" }
#if ran("pulvinar") or ran("navigation") { include "circuits_methods.typ" }
#include "ping_methods.typ"
#include "verdicts.typ"

= Limits

Our cognitive tasks, time constants and criterion are a reading of what Zhang et al. leave unstated.
A claim that fails here may hold under their own settings; the sensitivity map covers only some of the alternatives, mostly one at a time.
Where they show examples, the measure that we test is our own.
Several of their models learned nothing as we read them, so we changed a setting: the advantage in three reinforcement tasks, the self-gated network's activation, and the gate of the pulvinar and the hippocampus.
Verdicts on those models are verdicts on our changed versions, and each change rests on only a few pilot runs.

The margins say whether a value came out close to the published one, and few seeds give wide intervals.
Adding the inhibitory loop changes both the rate and the timing of E spikes, so nothing here attributes a change of accuracy to either.
No classifier was retrained after the loop was added.

#bibliography("references.yml", title: [References])

#include "ledger.typ"
