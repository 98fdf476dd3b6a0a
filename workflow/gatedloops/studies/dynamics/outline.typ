#let order = 40
#let title = [phase portraits and recordings]
#let source = "zhang"
#let models = ("gated_methods.typ",)
#let summary = (
  ([2h; ED 4, 6], [A gate changes the kind of dynamics, and recorded cells peak twice in a long delay.], ("fig2h", "ed4", "ed6")),
)
