#let order = 130
#let title = [our retraining and rate-matched controls for the added loop]
#let source = "pinglab"
#let models = ("ping_methods.typ", "rhythm_methods.typ")
