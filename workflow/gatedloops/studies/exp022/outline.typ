#let order = 120
#let title = [pinglab's variations on the classifiers' training]
#let source = "pinglab"
#let models = ("ping_methods.typ", "rhythm_methods.typ")
#let summary = (
  ([exp022], [Rates and accuracy depend on the data, a ceiling, inhibition and the time step.], ("exp022",)),
)
