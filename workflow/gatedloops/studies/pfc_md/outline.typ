#let order = 70
#let title = [the PFC-MD circuit]
#let source = "zhang"
#let models = ("gated_methods.typ", "reward_methods.typ")
#let summary = (
  ([5], [A thalamic gate lets prefrontal cortex switch rules quickly.], ("fig5",)),
)
