// The studies, found by their folders. Each of a folder's three files is optional.
//
// outline.typ is read even if the study did not run. It may define:
//   order    a number that places the study in the article; without one, it comes last
//   title    its name in a sentence
//   source   the key, in references.yml, of the work that it tests
//   models   files of this folder that describe the models which it shares with other studies
//   summary  rows of the summary table: (where, what is claimed, prefixes of the claims' names)
// results.typ is its part of the results. It may define `in-brief`, a sentence that sums it up.
// methods.typ is its part of the methods. It, and a model's file, may define `departures`:
//   rows of (where, what we did, why).

#import "/values.typ": *

#let module-at(path) = { import path as found; found }
#let file-of(name, part) = {
  let path = "studies/" + name + "/" + part + ".typ"
  if path in build.files { module-at("/" + path) }
}
#let defined(module) = if module == none { (:) } else { dictionary(module) }

#let studies = {
  let folders = build.files.filter(path => path.starts-with("studies/")).map(path => path.split("/").at(1))
  let usual(name) = (name: name, order: float.inf, title: name, source: none, models: (), summary: ())
  let found = (folders + build.studies.keys()).dedup().sorted()
  found.map(name => usual(name) + defined(file-of(name, "outline"))).sorted(key: study => study.order)
}
#let running = studies.filter(study => ran(study.name))
#let skipped = studies.filter(study => not ran(study.name))
#let summary-prefixes = studies.map(study => study.summary.map(part => part.at(2))).flatten()
#let source-of(row) = {
  let has-it(study) = study.summary.any(part => part.at(2).any(prefix => row.claim.starts-with(prefix)))
  studies.filter(has-it).map(study => study.source).first(default: none)
}
#let testing(source) = running.any(study => study.source == source)
#let titles(chosen) = chosen.map(study => study.title).join("; ", last: if chosen.len() > 2 { "; and " } else { " and " })

// A shared model comes before the first study that uses it.
#let methods-of(chosen) = {
  let shared = ()
  for study in chosen {
    let new = study.models.filter(file => file not in shared)
    shared += new
    new.map(file => module-at("/" + file)) + (file-of(study.name, "methods"),).filter(it => it != none)
  } + ()
}
