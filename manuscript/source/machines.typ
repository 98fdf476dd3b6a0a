#import "/studies.typ": *

#let records = for study in running {
  build.machines.at(study.name, default: ()).map(record => record + (study: study.name))
} + ()
#let versions(record) = if record.versions == none { () } else { record.versions.pairs() }
#let listed(pairs) = pairs.map(((name, version)) => [#name~#version]).join(", ", last: " and ")
#let hardware(record) = {
  if record.cpu == none [an unrecorded processor] else [the processor #record.cpu]
  if record.gpu != none [ and the GPU #record.gpu]
}

#if records.len() > 0 [
  == Hardware and libraries

  #let common = versions(records.first()).filter(pair => records.all(record => pair in versions(record)))
  #let own(record) = versions(record).filter(pair => pair not in common)
  #if records.map(record => (hardware(record), own(record))).dedup().len() == 1 [
    Every run was made on #hardware(records.first())#if common != () [, with #listed(common)].
  ] else [
    The runs were made under different hardware or libraries (@machines).
    #if common != () [All had #listed(common).]
    #figure(
      ruled(
        (auto, auto, 1fr, 1fr),
        ([Study], [Runs], [Made on], [Libraries that differ]),
        records.map(record => (raw(record.study), grouped(record.runs), hardware(record), if versions(record) == () [unrecorded] else { listed(own(record)) })),
        align: (left, right, left, left),
      ),
      caption: [Where each study's runs were made.],
    ) <machines>
  ]
  Another type of processor rounds sums differently, and so can give other values for single seeds.
]
