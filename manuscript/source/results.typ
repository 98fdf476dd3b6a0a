#import "/studies.typ": *

#let notes(body) = gather(body, metadata).map(it => it.value).filter(value => type(value) == dictionary)
#let section(study) = {
  let module = file-of(study.name, "results")
  if module == none [== The study #raw(study.name)] else { prose(include module) }
}

// Each study's text and figures. `with-the-rest` adds the figures that belong to none of them.
#let sections(chosen, with-the-rest: false) = {
  let written = chosen.map(section)
  let described = notes(written).map(note => note.at("plate", default: none))
  let plain-plates(wanted) = for name in build.figures {
    let in-the-article = name == "overview" or name.starts-with("finding_")
    if name not in described and not in-the-article and wanted(build.homes.at(name)) {
      plate(name, placement: none)[*The figure #raw(name).* The values behind its panels are in `results/source_data`.]
    }
  }
  for (study, body) in chosen.zip(written) {
    body
    if notes(body).any(note => "plate" not in note) [

      #text(0.86em, luma(30%))[Sentences about what these settings left unmeasured are omitted from this section.]
    ]
    plain-plates(home => home == study.name)
    place.flush()
  }
  plain-plates(home => with-the-rest and home not in chosen.map(study => study.name))

  // A figure that the text cites keeps a number, even if it was not drawn.
  for name in gather(written, ref).map(it => str(it.target)).dedup() {
    if with-the-rest and name in build.homes and name not in build.figures [
      #figure([], kind: image, caption: [Not drawn, since a study that it needs was skipped.])#label(name)
    ]
  }
}

#let not-run = if skipped.len() > 0 [
  == Studies that were not run

  We give no result on #titles(skipped).
  Their claims stand in @ledger without an estimate.
]
