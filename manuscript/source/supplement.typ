#import "/page.typ": *
#import "/studies.typ": *

#show: document-of.with([Supplement to “#title”])
#set heading(numbering: (..numbers) => "S" + numbering("1.1", ..numbers))
#set figure(numbering: number => "S" + str(number))

#title-block[Supplement to “#title”]

This supplement gives each study's results and methods in full, every claim with its verdict (@ledger), and every setting (@settings).
It holds our version of each figure of the sources that can be computed, and our controls.
The brackets after an estimate give its 95~% interval over seeds, the false discovery rate _q_ of any test, the published value, the verdict and how closely we followed the source (@verdicts). A dagger (†) marks a verdict from a reduced protocol.

#prose([#running.map(study => defined(file-of(study.name, "results")).at("in-brief", default: none)).join()])

#outline(depth: 2)

= Results <results-in-full>

#import "results.typ": sections, not-run
#sections(running, with-the-rest: true)
#not-run

= Methods <methods-in-full>

#for module in methods-of(running) { prose(include module) }
#include "verdicts.typ"
#include "deviations.typ"
#include "machines.typ"

#bibliography("references.yml", title: [References])

#include "ledger.typ"
#include "settings.typ"

#context for it in query(selector(figure).or(heading)).filter(it => it.has("label")) {
  let count = if it.func() == figure { it.counter } else { counter(heading) }
  for-the-job(label: str(it.label), number: plain(it.supplement) + "\u{a0}" + numbering(it.numbering, ..count.at(it.location())))
}
