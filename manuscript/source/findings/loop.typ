#import "/guards.typ": *

#let covers = ("exp023", "ping", "exp022", "ping_controls")
#let sweep = ("e_rate_off", "e_rate_on", "accuracy_off", "accuracy_lost").map(name => "exp038_" + name)
#let agrees = holds(..sweep)
#let values-of = like("exp023") + like("exp038")

#let title = first-of(
  (agrees, [An added inhibitory loop silences most spikes and halves accuracy, as reported]),
  [The inhibitory loop],
)
#let answer = [
  #only-if(agrees)As pinglab reports, adding an inhibitory loop to a trained classifier lowers its excitatory rate #short(ratio(number(claim("exp038_e_rate_off").ours), number(claim("exp038_e_rate_on").ours)))-fold and costs #ours("exp038_accuracy_lost") points of accuracy.
]

pinglab's classifier is a layer of spiking E cells that reads handwritten digits @mnist.
It was trained without the loop, and I cells were then connected to it at a growing strength _s_ (@finding_loop\a-d).
At full strength the E rate fell from #ours("exp038_e_rate_off") to #ours("exp038_e_rate_on")~Hz.
Accuracy fell by #ours("exp038_accuracy_lost") points, where #theirs("exp038_accuracy_lost") is published.
#only-if(holds("exp038_grouping"))The remaining spikes gathered into bursts, which the report shows by eye and we confirmed by counting coincidences.
#only-if(holds("exp023_peak"))The untrained circuit oscillates at #ours("exp023_peak")~Hz, near the published #theirs("exp023_peak")~Hz (@exp023).
#only-if(values-of != (), holds(..values-of))In all, every one of the #values-of.len() claims that we tested from these two reports, exp038 and exp023, replicates.

#plate("finding_loop")[
  *The loop in a spiking classifier.*
  *a, b*~Spikes of a sample of cells on one digit, without the loop and with it (E navy, I red).
  *c, d*~The loop added to networks trained without it, which pinglab calls COBA: a point for each of #counted(seeds("ping/sweep"), "network"), with their mean and SD. The dotted line is accuracy with no loop.
  *e*~Networks trained without the loop or with it. Diamonds are published values.
]

#let final(network, column) = mean(values("ping/final", column, network: network))
#let alike = holds("exp022_ping_accuracy") and less(calc.abs(final("coba", "accuracy") - final("ping", "accuracy")), 2)
#only-if(alike)The loss comes from adding the loop late, as pinglab's exp022 shows.
A classifier trained with the loop from the start scored #ours("exp022_ping_accuracy")~%, against #ours("exp022_coba_accuracy")~% without it (@finding_loop\e).
Its E cells fired at #ours("exp022_ping_e_rate")~Hz instead of #ours("exp022_coba_e_rate")~Hz.
Its I cells fired at #ours("exp022_ping_i_rate")~Hz, which offsets part of the saving.
#let full = most(values("ping_controls/runs", "loop_strength"))
#let with-loop(how) = short(mean(values("ping_controls/answers", "effect", suppression: "loop", retraining: how, versus: "nothing", loop_strength: full)))
#only-if(ran("ping_controls"))The report leaves open whether retraining can repair a loop that was added late.
Refitting only the readout, with every spike unchanged, took accuracy from #with-loop("none") to #with-loop("readout")~% (@ping_controls).

#let capped(..parts) = ("exp022_ceiling", ..parts.pos()).join("_")
#let others = ledger.filter(row => row.figure.starts-with("exp022_"))
#only-if(like("exp022_ceiling") != ())A penalty on the E rate can also quieten a network, so pinglab trains both kinds under a ceiling on that rate (@exp022_ceiling).
#for hz in ("10", "1") [
  #let result(network) = [#ours(capped(hz, network, "accuracy"))~% at #ours(capped(hz, network, "e_rate"))~Hz]
  Under #hz~Hz, ours scored #result("ping") with the loop, and #result("coba") without it.
]
#let keeps-more = holds(capped("10", "coba", "e_rate"), capped("10", "ping", "e_rate")) and above(capped("10", "ping", "accuracy"), claim(capped("10", "coba", "accuracy")).high)
#only-if(keeps-more)Where the E rates are alike, under 10~Hz, the network with the loop was thus the more accurate, as reported; its I spikes go unpenalised.
#only-if(fails("exp022_slow_gaba_e_rate"))With inhibition slowed to 27~ms, our E rate was #ours("exp022_slow_gaba_e_rate")~Hz, against a published #theirs("exp022_slow_gaba_e_rate")~Hz (@exp022_gaba).
We tested #others.filter(was-run).len() of the #others.len() claims about pinglab's other ways of training, of which #score(others.filter(was-run).map(row => row.claim)) (@ledger).
