#import "/studies.typ": *

#let departures = methods-of(running).map(module => defined(module).at("departures", default: ())).sum(default: ())

#show figure: set block(breakable: true)
#if departures != () [
  == Departures from the sources

  #if testing("zhang") [We had the text of Zhang et al., but not its displayed equations, supplementary tables or rate-model code.]
  @deviations lists what we had to choose, and what we changed. @settings gives every value.

  #figure(
    ruled((auto, 3fr, 2fr), ([Source], [Ours], [Why]), departures, align: left),
    caption: [Where the studies that ran depart from their sources, under the shipped settings.],
  ) <deviations>
]
