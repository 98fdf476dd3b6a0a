#let order = 110
#let title = [the classifiers with and without the loop]
#let source = "pinglab"
#let models = ("ping_methods.typ",)
#let summary = (
  ([exp022], [Classifiers trained with the loop keep their accuracy at far lower rates.], ("exp022_coba", "exp022_ping")),
  ([exp038], [Adding the loop after training cuts both rate and accuracy.], ("exp038",)),
)
