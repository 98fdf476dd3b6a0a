#import "/values.typ": *

#let parts = (
  ([1a-e; ED 1, 2], [Multiplicative feedback learns tasks 2 to 10 times faster, and integrates better.], ("fig1b", "fig1c", "fig1d", "fig1e", "ed1", "ed2", "note4"), ("cognitive", "integration")),
  ([1f-i; ED 3], [A network that gates itself does better on text and images.], ("fig1f", "fig1g", "fig1h", "fig1i", "ed3"), ("sequences",)),
  ([2; ED 4-6], [Random projections suffice, and activity in the delay oscillates and lasts.], ("fig2", "ed4", "ed5", "ed6", "video1", "gate_structure"), ("cognitive", "dynamics")),
  ([3], [It learns from reward up to 8 times faster.], ("fig3",), ("reinforcement",)),
  ([4; ED 7], [Coupled spiking networks learn faster and better.], ("fig4", "ed7", "logs"), ("spiking",)),
  ([5], [A thalamic gate lets prefrontal cortex switch rules quickly.], ("fig5",), ("pfc_md",)),
  ([6; ED 8], [The pulvinar aligns two cortical areas, as in monkeys.], ("fig6", "ed8"), ("pulvinar",)),
  ([7; ED 9], [A gated hippocampal loop navigates sooner, and replays paths.], ("fig7", "ed9"), ("navigation",)),
  ([exp023], [The untrained loop holds E rates down, with a gamma rhythm.], ("exp023",), ("exp023",)),
  ([exp022], [Classifiers trained with the loop keep their accuracy at far lower rates.], ("exp022",), ("ping",)),
  ([exp038], [Adding the loop after training cuts both rate and accuracy.], ("exp038",), ("ping",)),
)
#let columns = (("replicated",), ("weaker",), ("not replicated",), ("inconclusive", "underpowered"), ("not run", "not testable", "withheld"))

#figure(
  ruled(
    (auto, 1fr, auto, ..(auto,) * columns.len()),
    ([Source], [What it claims], [Scale], [Repli-\ cated], [Weaker], [Not re-\ plicated], [Unde-\ cided], [Not\ judged]),
    parts.map(((source, claimed, prefixes, studies)) => {
      let verdicts = prefixes.map(claims-like).flatten().map(row => row.verdict)
      let scales = studies.filter(ran).map(study => setting(study + ".scale")).dedup()
      (source, claimed, scales.join(", "), ..columns.map(kinds => str(verdicts.filter(v => v in kinds).len())))
    }),
    align: (left, left, left, ..(right,) * columns.len()),
  ),
  caption: [The claims of each figure of Zhang et al., and of each of pinglab's experiments, by verdict. Undecided claims are inconclusive or underpowered. Claims differ in weight, and many share their runs.],
  placement: auto,
) <summary>
