#import "/guards.typ": *

#let covers = ("spiking", "sequences")
#let accuracy = like("fig4c_accuracy") + like("fig4d_accuracy") + like("ed7_accuracy")
#let test(control) = rows("spiking/control_tests", measure: "final_accuracy", task: "line", rule: "bptt", control: control).first(default: (low: "", high: ""))
#let helps = accuracy.filter(holds).len() > accuracy.filter(fails).len()
// Coupled networks are less than a point ahead of those with no recurrence.
#let matched = less(test("no_recurrence").high, 1)
#let like-sequences = ("fig1f", "fig1g", "fig1h", "fig1i", "ed3").map(like).flatten()
#let final(rule, control, coupled, task: "line") = fixed(mean(values("spiking/controls", "final_accuracy", task: task, rule: rule, control: control, coupled: coupled)))

#let title = first-of(
  (helps and matched, [Self-gating helps spiking networks, and so does removing their recurrence]),
  (helps, [Self-gating helps spiking networks]),
  [Self-gated spiking networks],
)
#let answer = [#only-if(helps)Spiking networks that gate their own weights are more accurate on a simple visual task#if matched [, though that task needs no recurrence at all].]

A network can also gate its weights by its own recent activity.
The paper tests this in spiking networks that learn by backpropagation through time (BPTT) or by spike-timing-dependent plasticity (STDP), a local rule that strengthens a connection whose input precedes a spike.
They tell whether a line lies in the upper or lower half of an image, or read digits.
We had the authors' code and logs for this part, and so could check our accuracies on lines against theirs.
Held to margins of two points or less, #score(like("logs_line")).

#plate("finding_spiking")[
  *Self-gated against ungated spiking networks.*
  *a, b*~Paired differences with 95~% intervals, by learning rule, batch size and number of cells (lines: _n_ = #seeds("spiking/line")\; MNIST: _n_ = #seeds("spiking/mnist", rule: "bptt") under BPTT and #seeds("spiking/mnist", rule: "stdp") under STDP). Diamonds are the authors' values, and a star marks a departure from their settings.
  *c*~Our control. Points are seeds (_n_ = #seeds("spiking/controls", task: "line")), and bars are medians.
]

Of the claims that gating raises accuracy on lines, #score(accuracy) (@finding_spiking\a).
Of those that it saves a tenth of the training time or more, #score(like("fig4b_speed")) (@finding_spiking\b).
On digits under BPTT it added #ours("fig4g_accuracy") points, where the logs have #theirs("fig4g_accuracy").
With each arm at its best of #counted(setting("spiking.mnist_bptt.pilot_rates").len(), "learning rate") on #counted(setting("spiking.mnist_bptt.pilot_seeds"), "pilot seed"), ungated networks scored #final("bptt", "best_rate", "False", task: "mnist")~% and gated ones #final("bptt", "best_rate", "True", task: "mnist")~% (_n_ = #seeds("spiking/controls", task: "mnist")\; @spiking_controls).
On digits under STDP the change was #ours("fig4f_accuracy") points, where they have #theirs("fig4f_accuracy").
#only-if(claim("fig4g_accuracy").protocol == "reduced")We trained on only part of those data, so our sizes are not comparable with theirs.

The gate passes recurrent input only to cells that have just fired, so it removes most of the recurrence.
We therefore removed all of it (@finding_spiking\c).
On lines under BPTT, such networks reached #final("bptt", "no_recurrence", "False")~%, and gated ones #final("bptt", "", "True")~%.
#only-if(matched)Both are near the ceiling, so this task cannot show that the gate computes anything; one that needs recurrence could.
#only-if(has-verdict("fig1h_accuracy"))For self-gated networks without spikes, we tested claims on text and images, of which #score(like-sequences) (@fig1).
#let cut = (fig1g_plateau: "IMDb", fig1i_accuracy: "CIFAR-10").pairs().filter(((name, _)) => claim(name).protocol == "reduced")
#only-if(cut != ())We trained on only part of #listed(cut.map(array.last)).
