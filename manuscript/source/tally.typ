#import "/guards.typ": *
#import "/studies.typ": *

#let tested = ledger.filter(was-run)
#let reduced = tested.filter(row => row.protocol != "published")
#let left = ledger.filter(row => row.verdict == "not run")

We split the two sources into #ledger.len() claims, and tested #tested.len() of them (@overview, @summary).
A claim is _replicated_ if our 95~% interval supports it, _weaker_ if the effect is there but smaller than published, and _not replicated_ if the interval rules it out.
Otherwise it is undecided, which is no evidence against it.
#only-if(reduced != ())To save computing time, #reduced.len() claims were tested with smaller networks, less data, lower caps on training or other settings than we would wish.
#only-if(left != ())A further #left.len() were not run.
The supplement gives every claim (@ledger), and our version of each figure.

#plate("overview")[
  *Published against replicated effects.* Colours are verdicts.
  *a*~Our estimates with 95~% intervals, labelled by the panel of Zhang et al. that gives the size. An arrowhead is an open end.
  *b*~Each positive value that either source gives. *c*~All tested claims, by source. #if tested.any(has-departed) [Open marks, and the last bar, are claims for which we departed from a stated setting.]
]

#include "summary.typ"
