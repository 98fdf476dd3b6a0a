#let order = 130
#let title = [our controls for the loop]
#let source = "pinglab"
#let models = ("ping_methods.typ", "rhythm_methods.typ")
