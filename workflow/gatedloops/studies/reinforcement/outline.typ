#let order = 50
#let title = [reinforcement learning]
#let source = "zhang"
#let models = ("gated_methods.typ", "reward_methods.typ")
#let summary = (
  ([3], [A gated network learns from reward up to 8 times faster.], ("fig3",)),
)
