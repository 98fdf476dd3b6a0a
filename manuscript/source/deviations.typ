#import "/studies.typ": *

#let departures = methods-of(running).map(module => defined(module).at("departures", default: ())).sum(default: ())

#let with-rule(row) = if row.first() == [] { row } else { (table.hline(stroke: 0.25pt + luma(75%)), ..row) }

#show figure: set block(breakable: true)
#if departures != () [
  == Departures from the sources

  #if testing("zhang") [We had the text of Zhang et al., but not its displayed equations or supplementary tables, so “not stated” means not in that text.]
  @deviations lists what we had to choose, and what we changed. @settings gives every value.

  #figure(
    ruled((auto, 3fr, 2fr), ([Their figure], [What we chose or changed], [Why]), departures.map(with-rule), align: left),
    caption: [Where the studies that ran depart from their sources, under the shipped settings.],
  ) <deviations>
]
