#let departures = (
  ([ED 4], [The matrices and the activation.], [Not stated.]),
)
