#let order = 20
#let title = [the integration task]
#let source = "zhang"
#let models = ("gated_methods.typ",)
#let summary = (
  ([1d, e; ED 2], [Small gated networks integrate evidence sooner and better.], ("fig1d", "fig1e", "ed2", "note4")),
)
