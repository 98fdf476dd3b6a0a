#import "/studies.typ": *

#let parts = studies.map(study => study.summary.map(part => (..part, study.name))).sum(default: ())
// A claim belongs to the part with the longest prefix of its name.
#let prefixes = summary-prefixes.sorted(key: prefix => -prefix.len())
#let claims = ledger.map(row => (prefixes.find(prefix => row.claim.starts-with(prefix)), row))
#if claims.any(((prefix, _)) => prefix == none) { parts.push(([Other], [Further claims, listed in @ledger.], (none,), none)) }

#let unjudged = ("not run", "not testable", "withheld")
#let columns = (
  verdict => verdict == "replicated",
  verdict => verdict == "weaker",
  verdict => verdict == "not replicated",
  verdict => verdict not in ("replicated", "weaker", "not replicated", ..unjudged),
  verdict => verdict in unjudged,
)

#show table: set table(inset: (x: 5pt, y: 2.6pt))
#figure(
  ruled(
    (auto, 1fr, auto, ..(auto,) * columns.len()),
    ([Source], [What it claims], [Protocol], [Repli-\ cated], [Weaker], [Not re-\ plicated], [Unde-\ cided], [Not\ judged]),
    parts.map(((source, claimed, own, study)) => {
      let found = claims.filter(((prefix, _)) => prefix in own).map(array.last)
      let cell(counts) = {
        let here = found.filter(row => counts(row.verdict))
        let apart = here.filter(row => was-run(row) and has-departed(row)).len()
        [#(here.len() - apart)#if apart > 0 [~+~#apart]]
      }
      let scale = if study == none [] else if ran(study) {
        if found.any(row => row.protocol != "published" and was-run(row)) [reduced]
        else if found.any(row => row.verdict == "not run") [in part]
        else [full]
      } else [_not run_]
      (source, claimed, scale, ..columns.map(cell))
    }),
    align: (left, left, left, ..(right,) * columns.len()),
  ),
  caption: [The claims of each figure of Zhang et al., and of each of pinglab's experiments, by verdict. Those after a plus sign were tested with a departure from a stated setting. Undecided claims are inconclusive or underpowered. A protocol is reduced if any of its claims had a smaller network, less data or a lower cap, and in part if some were not run.],
  placement: auto,
) <summary>
