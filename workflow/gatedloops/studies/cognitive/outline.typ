#let order = 10
#let title = [the cognitive tasks]
#let source = "zhang"
#let models = ("gated_methods.typ",)
#let summary = (
  ([1a-c; ED 1], [Multiplicative feedback learns cognitive tasks 2 to 10 times faster.], ("fig1b", "fig1c", "ed1")),
  ([2a-g; ED 5], [Random projections suffice, and activity in the delay oscillates and lasts.], ("fig2", "ed5", "video1", "gate_structure")),
)
