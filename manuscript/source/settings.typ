#import "/values.typ": *

#let written(value, braces: true) = {
  if type(value) == dictionary {
    let inner = value.pairs().filter(((_, v)) => v != "").map(((k, v)) => k + ": " + written(v)).join(", ")
    if braces { "{" + inner + "}" } else { inner }
  }
  else if type(value) == array { "[" + value.map(written).join(", ") + "]" }
  else if value == none { "null" }
  else if type(value) == bool { repr(value) }
  else { str(value) }
}
#let shown = written.with(braces: false)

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
  #if build.glyphs.stand_ins.len() > 0 { build.glyphs.note }
  Typeset with #build.versions.pairs().map(((name, version)) => name + " " + version).join(", ")#if build.commit != none [, at commit #raw(build.commit)].
]
