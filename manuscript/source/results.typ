#import "/studies.typ": *

#let written = running.map(study => {
  let module = file-of(study.name, "results")
  if module == none [== The study #raw(study.name)] else { prose(include module) }
})
#let notes(body) = gather(body, metadata).map(it => it.value).filter(value => type(value) == dictionary)
#let described = notes(written).map(note => note.at("plate", default: none)) + ("overview",)
#let plain-plates(wanted) = for name in build.figures {
  if name not in described and wanted(build.homes.at(name)) {
    plate(name, placement: none)[*The figure #raw(name).* The values behind its panels are in `results/source_data`.]
  }
}

#for (study, body) in running.zip(written) {
  body
  if notes(body).any(note => "plate" not in note) [

    #text(0.86em, luma(30%))[Sentences about what these settings left unmeasured are omitted from this section.]
  ]
  plain-plates(home => home == study.name)
  place.flush()
}
#plain-plates(home => home not in running.map(study => study.name))

#if skipped.len() > 0 [
  == Studies that were not run

  This article gives no result on #titles(skipped).
  Each was skipped, and its claims stand in @ledger without an estimate.
]

// A figure that the text cites keeps a number, even if it was not drawn.
#for name in gather(written, ref).map(it => str(it.target)).dedup() {
  if name in build.homes and name not in build.figures [
    #figure([], kind: image, caption: [Not drawn, since a study that it needs was skipped.])#label(name)
  ]
}
