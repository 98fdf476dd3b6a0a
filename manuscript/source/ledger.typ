#import "results.typ": *

#heading(numbering: none)[Appendix: all claims]

#show figure: set block(breakable: true)
#figure(
  table(
    columns: (1fr, auto, auto, auto, auto, auto, 2.3cm),
    align: (left, right, right, right, right, right, left),
    table.hline(),
    table.header(..([Claim], [Published], [Margin], [Ours], [95~% interval], [_n_], [Verdict]).map(strong)),
    table.hline(stroke: 0.4pt),
    ..ledger.map(row => (
      [#row.figure: #row.statement#if row.unit != "" [ (#row.unit)]],
      published-of(row),
      if row.margin != "" [±#rounded(row.margin)],
      if row.ours != "" { rounded(row.ours) },
      interval-of(row),
      row.n,
      verdict-of(row),
    )).flatten(),
    table.hline(),
  ),
  caption: [Each claim, by the figure that bears on it. _n_ counts seeds in an arm, or networks for a correlation. For a comparison, the published value is the least size claimed.],
) <ledger>

#text(size: 9pt)[
  Built with #build.versions.pairs().map(((name, version)) => name + " " + version).join(", ")#if build.commit != none [, at commit #raw(build.commit)].
  #for (name, study) in build.studies [The study #raw(name) ran at the #raw(study.scale) scale. ]
]
