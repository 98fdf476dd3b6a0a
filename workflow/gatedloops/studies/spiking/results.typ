#import "/values.typ": *

#let average(table, column, ..where) = rounded(mean(values("spiking/" + table, column, ..where)))
#let control(task, rule, name, column, coupled: "False") = average(
  "controls", column, task: task, rule: rule, control: name, coupled: coupled,
)
#let pair(task, rule, name, column) = [#control(task, rule, name, column) and #control(task, rule, name, column, coupled: "True")]
#let gap(task, rule, name) = contrast(rows("spiking/control_tests", measure: "final_accuracy", task: task, rule: rule, control: name).first(default: none))
#let favouring(measure, sign) = how-many(rows("spiking/line_tests", measure: measure), row => {
  "" not in (row.q, row.effect) and float(row.q) < 0.05 and sign * float(row.effect) > 0
})

== Spiking networks

Here a network gates its own recurrent weights by a trace of coincident spikes. It learns by backpropagation through time (BPTT) or by spike-timing-dependent plasticity (STDP).
The paper reports that this coupling speeds convergence by 10 to 50~% on a line task, and raises accuracy there and on MNIST.
The authors' logs of these runs are public, so we can check our numbers as well as their claims.

*The line task* (#counted(seeds("spiking/line"), "pair") of runs in each condition; @fig4\b-d, @ed7).
Our mean accuracies, set against the logs, were #overview("logs_line").
The time that coupling saved was #overview("fig4b_speed"), and the speed-up with 100 cells exceeded that with 30 by #overview("fig4b_size").
It changed accuracy by #overview("fig4c") under STDP, and under BPTT by #overview("fig4d_accuracy") at the middle batch size and #overview("ed7_accuracy") at the others.
It changed the spread of accuracy by #overview("fig4d_spread").
Over all sizes, batches and values of $(lambda, eta)$, it converged significantly sooner in #favouring("convergence_epoch", -1) conditions, and was significantly more accurate in #favouring("accuracy_at_convergence", 1).

#let digits = rows("spiking/runs").any(row => row.task == "mnist")
#let timing(task) = [ the uncoupled and coupled networks met it after #pair(task, "bptt", "", "convergence_epoch") epochs, and reached #setting("spiking." + task + "_bptt.criterion.level")~% and held it for three epochs after #pair(task, "bptt", "", "epochs_to_level")]
#let without(task) = [
  a network with no recurrence at all ended at #control(task, "bptt", "no_recurrence", "final_accuracy")~%, where the uncoupled and coupled ones ended at #pair(task, "bptt", "", "final_accuracy")~%.
  With each arm at its best of #counted(setting("spiking." + task + "_bptt.pilot_rates").len(), "learning rate") on #counted(setting("spiking." + task + "_bptt.pilot_seeds"), "pilot seed") (#pair(task, "bptt", "best_rate", "learning_rate")), coupled less uncoupled accuracy was #gap(task, "bptt", "best_rate").
  With STDP switched off, the two arms scored #pair(task, "stdp", "frozen", "final_accuracy")~%, against #pair(task, "stdp", "", "final_accuracy")~% with it.
]

#if digits [
  *MNIST* (@fig4\f, g).
  #if claim("fig4g_accuracy").protocol != "published" [Accuracy depends on the amount of training, and this is not the published protocol.]
  Under BPTT, accuracy was #finding("logs_mnist_bptt_uncoupled") without coupling and #finding("logs_mnist_bptt_coupled") with it.
  The gain was #finding("fig4g_accuracy"), and the ratio of convergence epochs #finding("fig4g_speed").
  Under STDP the two accuracies were #finding("logs_mnist_stdp_uncoupled") and #finding("logs_mnist_stdp_coupled"), the gain #finding("fig4f_accuracy") and the ratio #finding("fig4f_speed").
  The published STDP runs came from a script that is not in the authors' repository. Their unpublished rerun with the script that is there shows a gain of 0.3 points at 100 cells.
] else [MNIST was skipped.]
The paper gives $p < 10^(-10)$ for both gains on MNIST. A signed-rank test of 20 pairs cannot go below $2 slash 2^20 approx 1.9 times 10^(-6)$, which is the value that their logs give.
All 20 of their pairs favour coupling, so their conclusion is unaffected.

*What the gate does* (@spiking_controls).
It passes recurrent input only to cells that have just fired, so it removes most of the recurrence.
On the line task under BPTT, #without("line")
#if digits [
  On MNIST under BPTT, #without("mnist")
  There, under STDP, at most one cell fires in a step, and it is refractory when its gated input arrives. The coupled network is therefore a network with no recurrence; the two differed by #gap("mnist", "stdp", "no_recurrence").
]

The paper's criterion asks for a steady accuracy and not for a high one, so a network that never changes gets the best score.
On the line task under BPTT,#timing("line").#if digits [ On MNIST,#timing("mnist").]

#plate("fig4")[
  *Spiking networks (their Fig. 4).* Uncoupled networks are grey, and those with the coupling that the claims test are orange.
  *a, e*~The two tasks and their networks.
  *b*~Epochs saved by coupling, with 95~% intervals (_n_ = #seeds("spiking/line")), by rule and batch size. The dashed line is the least published saving, and an arrow an end that censoring leaves open.
  *c, d*~Points are seeds, bars are medians (with 95~% intervals from six seeds on), and triangles are runs that never converged. Diamonds are the means of the authors' logs.
  *f, g*~The same for MNIST#if digits [ (_n_ = #seeds("spiking/mnist", rule: "stdp") and #seeds("spiking/mnist", rule: "bptt"))]. All tests are signed-rank tests, paired by seed.
]

#plate("ed7")[*The line task by batch size (their ED 7).* As @fig4\d. The numbers in *b* are the published gains from coupling, in points.]

#plate("spiking_controls")[
  *Controls for the spiking networks.* Uncoupled networks are grey and coupled ones orange; violet ones have no recurrence.
  "Best rate" gives each arm the learning rate that did best on pilot seeds, "steep slope" sharpens the surrogate gradient, and "frozen" switches STDP off.
  Triangles never met the criterion (_n_ = #seeds("spiking/controls", task: "line") on the line task#if digits [ and #seeds("spiking/controls", task: "mnist") on MNIST]).
]
