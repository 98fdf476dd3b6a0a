#let order = 60
#let title = [the gated spiking networks]
#let source = "zhang"
#let summary = (
  ([4; ED 7], [Coupled spiking networks learn faster and better.], ("fig4", "ed7", "logs")),
)
