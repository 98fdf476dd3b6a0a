#import "/page.typ": *
#import "/findings.typ": *
#import "results.typ": sections

#show: document-of.with(title)
#set heading(numbering: "1.1")
// A label that the article lacks is the supplement's.
#show ref: it => context if query(it.target) == () and str(it.target) in build.elsewhere { build.elsewhere.at(str(it.target)) } else { it }

#title-block(title)

#let tested = ledger.filter(was-run)
#let count(claims, ..verdicts) = claims.filter(row => row.verdict in verdicts.pos()).len()
#let decided = count(tested, "replicated", "weaker", "not replicated") > 0
#let counts(source, whose) = {
  let own = tested.filter(row => source-of(row) == source)
  let kept = own.filter(row => not has-departed(row))
  let (held, failed) = (count(kept, "replicated"), count(kept, "weaker", "not replicated"))
  if kept != () [
    Of #whose claims, #held replicate#if held == 1 [s] and #if failed == 0 [none] else [#failed] #if failed <= 1 [falls] else [fall] short.
    #if held + failed < own.len() [Another #(kept.len() - held - failed) are undecided#if kept != own [, and #(own.len() - kept.len()) that needed a changed model are counted apart].]
  ]
}

#pad(x: 0.7cm)[
  #set text(size: 9.5pt)
  *Abstract.* Zhang and colleagues report that a recurrent network learns faster when feedback multiplies, or gates, its weights than when feedback is added to its input.
  The pinglab project reports what an inhibitory loop does to a spiking classifier.
  We rebuilt the models of both, and judged each claim by a rule fixed beforehand.

  #if running == () [No study was run for this article.] else if skipped.len() > running.len() [
    This article covers only #titles(running)\; our other studies were not run.
  ]
  #if running != () and not testing("zhang") [No claim of Zhang and colleagues is tested here.]
  #if running != () and not testing("pinglab") [No claim of pinglab is tested here.]
  #let answers(source) = findings.filter(it => studies.any(study => study.name in it.covers and study.source == source)).map(it => it.answer)
  #for answer in answers("zhang") + answers("pinglab") [#prose([#answer]) ]
  #prose([#uncovered.map(study => defined(file-of(study.name, "results")).at("in-brief", default: none)).join()])
  #if decided [#counts("zhang", [Zhang and colleagues’]) #counts("pinglab", [pinglab’s])] else if tested != () [No claim was decided.]
  #if testing("zhang") [Our verdicts on Zhang and colleagues rest on our reading of their text#if tested.any(row => row.protocol == "reduced") [, and some on smaller networks or less training].]
]

#prose(include "introduction.typ")

= Results

We split the two sources into single claims, and give each a verdict.
A claim is _replicated_ if we find the effect and our 95~% interval reaches its published size, _weaker_ if the effect is there but smaller than published, and _not replicated_ if the interval rules it out.
We say that the last two _fall short_.
Otherwise a claim is undecided, which is no evidence against it: _inconclusive_ if the interval is too wide, or _underpowered_ if our runs could not have decided it.
Each network is trained from several random _seeds_, and a run that has not learned by a fixed _cap_ is stopped.
Figures and tables whose numbers begin with S are in the supplement.

#for finding in findings {
  heading(level: 2, finding.title)
  prose(include finding)
}
#sections(uncovered)
#include "own_claims.typ"
#prose(include "tally.typ")

#prose(include "discussion.typ")

= Methods

#prose(include "short_methods.typ")
#for module in methods-of(uncovered.filter(study => study.source == none)) { prose(include module) }
#include "deviations.typ"

#bibliography("references.yml", title: [References])
