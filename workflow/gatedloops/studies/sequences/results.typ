#import "/values.typ": *

#let runs = rows("sequences/runs")
#let on(dataset) = runs.any(row => row.dataset == dataset)
#let plateau(dataset, coupling) = rounded(mean(values("sequences/runs", "plateau", dataset: dataset, coupling: coupling)))
#let arms(dataset) = [#plateau(dataset, "self_gated")~% with the gate and #plateau(dataset, "vanilla")~% without it (#counted(seeds("sequences/runs", dataset: dataset), "seed"))]
#let controls(dataset) = for name in setting("sequences.controls").dedup() [
  #let name = if name == "mean" and dataset == "cifar10" { "cnn" } else { name }
  #(mean: [A linear classifier of the mean word vector], cnn: [The convolutional network alone, with a linear readout and no recurrence,], gru: [A gated recurrent unit]).at(name) reached #plateau(dataset, name)~%.
]

== Text and images

A network can also gate its weights by its own recent activity, which the paper finds to learn faster and overfit less. We compared such a self-gated network with its vanilla twin on #counted(runs.map(row => row.dataset).dedup().len(), "data set") (@fig1\f-i, @ed3).

#if on("imdb") [
  On IMDb @imdb, test accuracy ended at #arms("imdb"). #controls("imdb")
  The gated network's plateau, set against the paper's, was #finding("fig1g_plateau").
  Its training loss, averaged over training, differed from the vanilla network's by #finding("fig1f_loss").
  The paper explains its result by a recurrent gradient that peaks early and then decays. Gated less vanilla, the time of our peak was #finding("ed3a_rise"), and the share of the peak that remained at the end was #finding("ed3a_decay").
] else [IMDb was skipped.]

#for (dataset, name, source, panel, loss) in (("trec", [TREC-6], <trec>, "fig1h", "ed3b"), ("cifar10", [CIFAR-10], <cifar>, "fig1i", "ed3c")) {
  if on(dataset) [
    On #name #cite(source), accuracy ended at #arms(dataset), a difference of #finding(panel + "_accuracy"). #controls(dataset)
    The gated network's mean training loss differed by #finding(loss + "_loss").
    Vanilla less gated, the fall from the best accuracy was #finding(panel + "_overfit").
  ] else [#name was skipped.]
  parbreak()
}

Such a fall is our measure of overfitting, but a noisier curve also has one.
#if on("trec") [
  #let varied(measure, unit) = contrast(rows("sequences/variant_tests", measure: measure).first(default: none), unit: unit)
  #let reached(coupling) = rounded(mean(values("sequences/variant", "plateau", coupling: coupling)))
  The paper does not say how it trained these networks. With the loss and learning rate that it gives for its RNN-FNN, TREC-6 ended at #reached("self_gated")~% with the gate and #reached("vanilla")~% without it.
  Gated less vanilla, accuracy then differed by #varied("plateau", [~points]) and the mean loss by #varied("mean_loss", none).
]

#plate("ed3")[
  *Training the self-gated network (their ED 3).* Lines are seeds, with their mean and its standard error (rank-sum tests).
  *a*~The L1 norm of the loss's gradient by $W$, before clipping. *b, c*~Cross-entropy.
]
