#import "results.typ": *

#let written(value) = {
  if type(value) == dictionary { "{" + value.pairs().map(((k, v)) => k + ": " + written(v)).join(", ") + "}" }
  else if type(value) == array { "[" + value.map(written).join(", ") + "]" }
  else if value == none { "null" }
  else if type(value) == bool { repr(value) }
  else { str(value) }
}
#let shown(value) = if type(value) == dictionary {
  value.pairs().map(((key, inner)) => key + ": " + written(inner)).join(", ")
} else { written(value) }

// A row for each group of settings, and one for the study's single values.
#let rows-of(study) = {
  let (groups, single) = (true, false).map(wanted => build.studies.at(study).pairs().filter(((_, v)) => (type(v) == dictionary) == wanted))
  ((strong(study), shown(single.to-dict())), ..groups.map(((key, value)) => (h(0.6em) + key, shown(value))))
}

#heading(numbering: none)[Appendix: settings]

#show figure: set block(breakable: true)
#show table: set text(size: 7pt)
#figure(
  ruled((auto, 1fr), ([Study], [Values]), build.studies.keys().map(rows-of).sum(default: ()), align: left),
  caption: [The settings that ran, under their keys in the project's files, which give each one's source.],
) <settings>

#text(size: 9pt)[
  Built with #build.versions.pairs().map(((name, version)) => name + " " + version).join(", ")#if build.commit != none [, at commit #raw(build.commit)].
]
