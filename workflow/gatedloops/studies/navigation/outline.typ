#let order = 90
#let title = [navigation and replay]
#let source = "zhang"
#let models = ("gated_methods.typ",)
#let summary = (
  ([7; ED 9], [A gated hippocampal loop navigates sooner, and replays paths.], ("fig7", "ed9")),
)
