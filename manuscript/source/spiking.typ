#import "results.typ": *

#let average(table, column, ..where) = rounded(mean(values("spiking/" + table, column, ..where)))
#let control(task, rule, name, column, coupled: "False") = average(
  "controls", column, task: task, rule: rule, control: name, coupled: coupled,
)
#let pair(task, rule, name, column) = [#control(task, rule, name, column) and #control(task, rule, name, column, coupled: "True")]
#let gap(task, rule, name) = contrast(rows("spiking/control_tests", measure: "final_accuracy", task: task, rule: rule, control: name).first())
#let favouring(measure, sign) = {
  let tests = rows("spiking/line_tests", measure: measure)
  [#tests.filter(row => float(row.q) < 0.05 and sign * float(row.effect) > 0).len() of #tests.len()]
}

== Spiking networks

Here a network gates its own recurrent weights by a trace of coincident spikes. It learns by backpropagation through time (BPTT) or by spike-timing-dependent plasticity (STDP).
The authors' logs of these runs are public, so we can check our numbers as well as their claims.

*The line task* (#counted(seeds("spiking/line"), "pair") of runs in each condition; @fig4\b-d, @ed7).
Our mean accuracies, set against the logs, were #overview("logs_line").
Coupling shortened convergence by #overview("fig4b_speed"), and the speed-up at the largest size exceeded that at the smallest by #overview("fig4b_size").
It raised accuracy by #overview("fig4c") under STDP, and under BPTT by #overview("fig4d_accuracy") at the middle batch size and #overview("ed7_accuracy") at the others.
It changed the spread of accuracy by #overview("fig4d_spread").
Over all sizes, batches and values of $(lambda, eta)$, it converged significantly sooner in #favouring("convergence_epoch", -1) conditions, and was significantly more accurate in #favouring("accuracy_at_convergence", 1).

*MNIST* (@fig4\f, g).
Under BPTT, accuracy was #finding("logs_mnist_bptt_uncoupled") without coupling and #finding("logs_mnist_bptt_coupled") with it.
The gain was #finding("fig4g_accuracy"), and the ratio of convergence epochs #finding("fig4g_speed").
Under STDP the two accuracies were #finding("logs_mnist_stdp_uncoupled") and #finding("logs_mnist_stdp_coupled"), the gain #finding("fig4f_accuracy") and the ratio #finding("fig4f_speed").
The paper gives $p < 10^(-10)$ for both gains. A signed-rank test of 20 pairs cannot go below $2 slash 2^20 approx 1.9 times 10^(-6)$, which is the value that their logs give.
All 20 of their pairs favour coupling, so their conclusion is unaffected.

*What the gate does* (@spiking_controls).
It passes recurrent input only to cells that have just fired, so it removes most of the recurrence.
Under BPTT, a network with no recurrence at all ended at #control("line", "bptt", "no_recurrence", "final_accuracy")~% on the line task and #control("mnist", "bptt", "no_recurrence", "final_accuracy")~% on MNIST, where the uncoupled and coupled networks ended at #pair("line", "bptt", "", "final_accuracy")~%, and at #pair("mnist", "bptt", "", "final_accuracy")~%.
With each arm at its own best learning rate (#span(values("spiking/controls", "learning_rate", task: "mnist", control: "best_rate")) on MNIST), coupled less uncoupled accuracy was #gap("line", "bptt", "best_rate") on the line task and #gap("mnist", "bptt", "best_rate") on MNIST.
Under STDP on MNIST, at most one cell fires in a step, and it is refractory when its gated input arrives. With a refractory period, the coupled network is therefore exactly a network with no recurrence; the two differed by #gap("mnist", "stdp", "no_recurrence").
With frozen weights, the uncoupled and coupled networks scored #pair("line", "stdp", "frozen", "final_accuracy")~% on the line task, against #pair("line", "stdp", "", "final_accuracy")~% with STDP. On MNIST they scored #pair("mnist", "stdp", "frozen", "final_accuracy")~%, against #pair("mnist", "stdp", "", "final_accuracy")~%.

The paper's criterion asks for a steady accuracy and not for a high one, so a network that never changes gets the best score.
Under BPTT, the uncoupled and coupled networks met it after #pair("line", "bptt", "", "convergence_epoch") epochs of the line task, but reached #setting("spiking.line_bptt.criterion.level")~% after #pair("line", "bptt", "", "epochs_to_level").
On MNIST they met it after #pair("mnist", "bptt", "", "convergence_epoch"), and reached #setting("spiking.mnist_bptt.criterion.level")~% after #pair("mnist", "bptt", "", "epochs_to_level").

#plate("fig4")[
  *Spiking networks (their Fig. 4).* Uncoupled networks are grey.
  *a, e*~The two tasks.
  *b*~Epochs saved by coupling: mean and standard error (_n_ = #seeds("spiking/line")), by rule and batch size. The published range is shaded.
  *c, d*~Points are seeds, bars are medians, and triangles are runs that never converged.
  *f, g*~The same for MNIST (_n_ = #seeds("spiking/mnist", rule: "stdp") and #seeds("spiking/mnist", rule: "bptt")). Diamonds are the means of the authors' logs. All tests are signed-rank tests, paired by seed.
]

#plate("ed7")[*The line task by batch size (their ED 7).* As @fig4\d.]

#plate("spiking_controls")[
  *Controls for the spiking networks.* Uncoupled networks are grey and coupled ones orange; black curves have no recurrence.
  "Best rate" gives each arm the learning rate that did best on pilot seeds, "steep slope" sharpens the surrogate gradient, and "frozen" switches STDP off.
  Triangles never met the criterion (_n_ = #seeds("spiking/controls", task: "line") on the line task and #seeds("spiking/controls", task: "mnist") on MNIST).
]
