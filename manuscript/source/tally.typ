#import "/guards.typ": *
#import "/studies.typ": *

#let tested = ledger.filter(was-run)
#let reduced = tested.filter(row => row.protocol != "published")
#let left = ledger.filter(row => row.verdict == "not run")

== All claims together

Of #ledger.len() claims in the two sources, we tested #tested.len() (@overview, @summary).
#only-if(tested.any(has-departed))For #tested.filter(has-departed).len() of them we had to change a model that did not learn as stated, and these are counted apart.
#only-if(reduced != ())To save computing time, #reduced.len() tests had smaller networks, less data, fewer conditions or a lower cap on training than our full protocol; @ledger marks them.
#only-if(left != ())A further #left.len() were not run, and the rest need recordings that we do not have.
Claims differ in weight, and many share their runs, so the counts describe the evidence and do not score the sources.

#plate("overview")[
  *Published against replicated effects.* Colours are verdicts.
  *a*~Our estimates with 95~% intervals, labelled by the paper's own panel (ED: Extended Data). An arrowhead is an open end. Diamonds are the least published sizes, but for 7b, which is given as “up to” its size.
  *b*~How near our value is to each that a source gives, but for those near zero. *c*~All tested claims, by the paper's figure or for pinglab. #if tested.any(has-departed) [Stars, open points and the last bar are claims for which we departed from a stated setting.]
]

#include "summary.typ"
