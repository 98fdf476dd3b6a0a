#let order = 135
#let title = [the timing of inhibition]
#let source = "pinglab"
#let models = ("ping_methods.typ",)
#let summary = (
  ([exp042], [Moving I spikes in time silences E cells or releases them, though their number stays.], ("exp042",)),
)
