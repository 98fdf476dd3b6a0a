#let order = 80
#let title = [the pulvinar]
#let source = "zhang"
#let models = ("gated_methods.typ",)
#let summary = (
  ([6; ED 8], [The pulvinar aligns two cortical areas, as in monkeys.], ("fig6", "ed8")),
)
