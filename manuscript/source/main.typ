#import "results.typ": *

#let title = [Switching on an inhibitory loop in spiking classifiers: a replication]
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
  #text(size: 16pt, weight: "bold", title)

  The gatedloops project
]

#let tested = ledger.filter(row => row.ours != "")

#pad(x: 1.2cm)[
  *Abstract.* A loop between excitatory and inhibitory neurons can turn steady firing into bursts at gamma frequencies.
  Three reports of the pinglab project describe such a loop in a conductance-based network: untrained, trained on handwritten digits, and switched on only after training.
  We rebuilt the model from its equations and constants, with our own code and random numbers, and compared each published value with ours under a rule fixed in advance.
  #if tested.len() > 0 [Of the #counted(tested.len(), "claim") that we tested, #tally(tested).]
  #if tested.len() < ledger.len() [#counted(ledger.len() - tested.len(), "further claim") went untested.]
  #if ran("ping") [
    When the loop was added to trained classifiers, the excitatory rate was #finding("exp038_e_rate_on"), and the accuracy lost was #finding("exp038_accuracy_lost").
  ]
]

= Introduction

In the pyramidal-interneuron gamma (PING) circuit, excitatory (E) cells recruit inhibitory (I) cells, which then silence the E cells until the inhibition has decayed.
The pinglab project @pinglab asked what this loop does to a network that has a task to perform.
Its experiment exp023 characterises the untrained circuit, exp022 trains classifiers with the loop (PING) and without it (COBA), and exp038 adds the loop to classifiers that were trained without it.
The last reports that E cells then fire far less and that accuracy falls.

This article tests those reports.
It is typeset by the pipeline that ran the simulations, and every result and verdict in it is read from that run's tables.

= Results

@ledger lists the claims. In the text, each estimate is followed by its interval over seeds, the published value and the verdict (@verdicts).

#for (study, heading-text) in (exp023: [The untrained circuit], ping: [The classifiers]) {
  if ran(study) { include study + ".typ" } else [
    == #heading-text
    This study was skipped.
  ]
}

= Methods

#include "methods.typ"

= Limits

The margins say whether a value came out close to the published one, and few seeds give wide intervals.
Adding the loop changes both the rate and the timing of E spikes, so nothing here attributes a change of accuracy to either.
No classifier was retrained after the loop was added.

#bibliography("references.yml", title: [References])

#include "ledger.typ"
