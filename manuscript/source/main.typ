#import "/studies.typ": *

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
#show: body => build.glyphs.stand_ins.pairs().fold(body, (body, (character, code)) => {
  show character: code
  body
})

#align(center)[
  #text(hyphenate: false, size: 16pt, weight: "bold", title)

  The gatedloops project
]

#let tested = ledger.filter(was-run)
#let departed = tested.filter(has-departed)
#let kept = tested.filter(row => not has-departed(row))

#pad(x: 0.8cm)[
  #set text(size: 9.5pt)
  *Abstract.* Zhang and colleagues report that a recurrent network learns faster when feedback multiplies its weights than when feedback is added to its input.
  The pinglab project reports what an inhibitory loop does to spiking classifiers.
  We rebuilt the models of both with our own code, to judge each claim by a stated rule.
  #if running == () [No study was run for this article.] else if skipped.len() > running.len() [
    This article covers only #titles(running)\; our other studies were not run.
  ] else if skipped != () [Our studies of #titles(skipped) were not run.]
  #if running != () and not testing("zhang") [No claim of Zhang and colleagues is tested here.]
  #if running != () and not testing("pinglab") [No claim of pinglab is tested here.]
  #if kept != () [Of the #counted(kept.len(), "claim") that we tested#if departed != () [ with every stated setting], #tally(kept).]
  #if departed != () [Of the #counted(departed.len(), "claim") for which we departed from one, #tally(departed).]
  #if tested.len() < ledger.len() [We did not run, or could not test, #counted(ledger.len() - tested.len(), if tested == () { "claim" } else { "other" }).]
  #let briefs = running.map(study => defined(file-of(study.name, "results")).at("in-brief", default: none))
  #prose([#briefs.join()])
  #if briefs.any(brief => brief != none) [Brackets give 95~% intervals.]
]

#plate("overview", placement: none)[
  *Published against replicated effects.* Colours are the verdicts of *c*.
  *a*~Our estimates with 95~% intervals, by the panel of Zhang et al. that gives the size.
  *b*~Each positive value that either source gives. *c*~All tested claims, by source. #if departed != () [Open marks, and the last bar, are claims for which we departed from a stated setting.]
]

= Introduction

The thalamus has few connections within itself, but it exchanges signals with the cortex.
Zhang et al. @zhang model this as a recurrent network whose activity returns through a feedforward relay, and propose that the returning signal gates the recurrent weights.
They report that such multiplicative coupling learns several times faster than additive coupling, and holds memories for longer.
Our studies address its seven figures and nine Extended Data (ED) figures: rate and spiking networks under three kinds of learning, and three models of brain circuits.
#if not testing("zhang") [None of them was run for this article.]

In the pyramidal-interneuron gamma (PING) circuit, excitatory (E) cells recruit inhibitory (I) cells, which then silence the E cells until the inhibition has decayed.
The pinglab project @pinglab asked what this loop does to a network that has a task to perform.
Its experiment exp023 characterises the untrained circuit, exp022 trains classifiers with the loop (PING) and without it (COBA), and exp038 adds the loop to classifiers that were trained without it.
The last reports that E cells then fire far less and that accuracy falls.
It leaves two questions open: whether the rhythm matters beyond the lower rate, and whether retraining recovers the accuracy.

This article is typeset by the pipeline that ran the simulations, and every result and verdict in it is read from that run's tables.

= Results

@overview and @summary sum up the verdicts, and @ledger lists every claim. Each section below gives a claim, what we found, and any controls of ours.
The brackets after an estimate give its 95~% interval over seeds, the false discovery rate _q_ of any test, the published value, the verdict and how closely we followed the source (@verdicts). A dagger (†) marks a verdict from a reduced protocol.

#include "summary.typ"

#include "results.typ"
#prose(include "discussion.typ")

= Methods

#for module in methods { prose(include module) }
#include "verdicts.typ"
#include "deviations.typ"
#include "machines.typ"

#bibliography("references.yml", title: [References])

#include "ledger.typ"
#include "settings.typ"
