#let order = 15
#let title = [our test of the gate against the gain]
#let source = "zhang"
#let models = ("gated_methods.typ",)
