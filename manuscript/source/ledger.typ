#import "results.typ": *

#heading(numbering: none)[Appendix: all claims]

#show figure: set block(breakable: true)
#show table: set text(size: 7.5pt)
#figure(
  ruled(
    (1fr, auto, auto, auto, auto, auto, 2.3cm),
    ([Claim], [Published], [Margin], [Ours], [95~% interval], [_n_], [Verdict]),
    align: (left, right, right, right, right, right, left),
    ledger.map(row => (
      [#row.figure: #row.statement#if row.unit != "" [ (#row.unit)]],
      published-of(row),
      if row.margin != "" [±#rounded(row.margin)],
      if row.ours != "" { rounded(row.ours) },
      interval-of(row),
      row.n,
      verdict-of(row),
    )),
  ),
  caption: [Each claim, by the figure that bears on it. _n_ counts seeds in an arm, or networks for a correlation. For a comparison, the published value is the least size claimed.],
) <ledger>
