#let order = 100
#let title = [the untrained PING circuit]
#let source = "pinglab"
#let models = ("ping_methods.typ",)
#let summary = (
  ([exp023], [The untrained loop holds E rates down, with a gamma rhythm.], ("exp023",)),
)
