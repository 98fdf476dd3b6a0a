#let order = 30
#let title = [text and images]
#let source = "zhang"
#let summary = (
  ([1f-i; ED 3], [A network that gates itself does better on text and images.], ("fig1f", "fig1g", "fig1h", "fig1i", "ed3")),
)
