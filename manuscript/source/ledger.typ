#import "/values.typ": *

#let sources = (
  gate_structure: "Zhang et al., text and notes",
  video1: "Zhang et al., Video 1",
  ping_sweep: "pinglab, exp038",
  ping_rasters: "pinglab, exp038",
  ping_timing: "pinglab, exp042",
)
#let source(name) = {
  let title = name.replace(regex("^(fig|ed)(\\d)$"), found => {
    "Zhang et al., " + (fig: "Fig. ", ed: "ED ").at(found.captures.at(0)) + found.captures.at(1)
  })
  title = title.replace(regex("^exp02[23].*"), found => {
    "pinglab, " + found.text.replace("_", ": ", count: 1).replace("_", " ")
  })
  title = sources.at(name, default: title)
  if name not in build.figures { title } else if title == name { ref(label(name)) } else [#title (our #ref(label(name)))]
}
#let entry(row) = (
  [#row.statement#if row.unit != "" [~(#row.unit)]],
  published-of(row),
  if row.margin != "" [±#rounded(row.margin)],
  if row.ours != "" [#("lower": "≥", "upper": "≤").at(row.bound, default: "")#rounded(row.ours)],
  interval-of(row),
  q-value(row),
  if row.n_lost in ("", "0") { row.n } else [#row.n (#row.n_lost~lost)],
  verdict-of(row),
)

#heading(numbering: none)[Appendix: all claims]

#show figure: set block(breakable: true)
#show table: set text(size: 7.5pt)
#set table(inset: (x: 3pt, y: 2.2pt))
#figure(
  ruled(
    (1fr, ..(auto,) * 6, 3.3cm),
    ([Claim], [Published], [Margin], [Ours], [95~% interval], [_q_], [_n_], [Verdict, fidelity]),
    align: (left, ..(right,) * 6, left),
    ledger.map(row => row.figure).dedup().map(name => (
      table.header(level: 2, repeat: false, table.cell(colspan: 8, inset: (top: 6pt), strong(source(name)))),
      ledger.filter(row => row.figure == name).map(entry),
    )),
  ),
  caption: [Each claim, under the figure that bears on it. _n_ counts seeds in an arm, or networks for a correlation. For a comparison, the published value is the least size claimed. Censored runs make an estimate a bound (≥, ≤) or leave an interval open (∞). A dagger marks a reduced protocol.],
) <ledger>

#let summed-up = (mean: "mean", median: "median", min: "least", max: "greatest")
#if positive-controls != () [#figure(
  ruled(
    (1fr, ..(auto,) * 4),
    ([What the control shows], [Value], [Threshold], [_n_], [Outcome]),
    align: (left, right, right, right, left),
    positive-controls.map(row => (
      row.shows,
      if row.value != "" [#summed-up.at(row.summary) #rounded(row.value)],
      [#if row.rule == "at least" [≥] else [≤]~#rounded(row.threshold)],
      row.n,
      ("True": [passed], "False": [*failed*]).at(row.passed, default: [_not run_]),
    )),
  ),
  caption: [The positive controls. _n_ counts the runs or measurements that each one sums up.],
) <positive-controls>]
