#import "/values.typ": *
#import "/guards.typ": named

#let unanswered = ("effect", "low", "high", "bound", "n", "finding", "explained", "gain", "learning_rate").map(column => (column, "")).to-dict()
#let row-of(table, ..where) = rows("gain/" + table, ..where).first(default: unanswered)
#let answer(stage, coupling, task: "all") = row-of("answers", stage: stage, coupling: coupling, task: task)
#let sized(row, unit) = {
  (lower: [at least ], upper: [at most ]).at(row.bound, default: none)
  [#rounded(row.effect)#unit#if row.low != "" { bracket(interval-of(row)) }]
}
#let times(..which) = sized(answer(..which), [×])
#let tuned-tasks(coupling, finding) = rows("gain/answers", stage: "tuned", coupling: coupling, finding: finding).map(row => row.task).filter(task => task != "all")
#let listed(found) = if found == () [none] else { named(found) }
#let tuned = answer("tuned", "vanilla")

#let conclusion = (
  "equivalent": [the gate adds nothing that the right gain and learning rate do not give],
  "gate behind": [a network with no gate learns faster than the gated one],
  "gate ahead": [the gate speeds learning beyond what the right gain and learning rate give],
).at(tuned.finding, default: [it is undecided whether the gate adds anything to the right gain and learning rate])

#let in-brief = [
  Once every arm is tuned alike, #conclusion: a vanilla network needed #times("tuned", "vanilla") the gated one's updates and an additive one #times("tuned", "additive"), over #counted(rows("gain/answers", stage: "tuned", coupling: "vanilla").len() - 1, "cognitive task") and #counted(tuned.n, "seed"), at one size and under one criterion.
]

== Is it the gate, or just the gain?

A sigmoid gate starts near one half on either side of _W_, so it leaves about a quarter of the recurrent gain, while the additive loop adds to it.
#let start(coupling, column) = rounded(median(values("gain/probes", column, coupling: coupling, gain: 1, after: 0)))
At the start, the median effective gain was #start("multiplicative", "effective_gain") with the gate, #start("vanilla", "effective_gain") without feedback and #start("additive", "effective_gain") with the additive loop.
So we gave every arm other initial gains (@gain\a).
Ratios are of updates to the criterion, over the gated network's, and brackets give 95~% intervals.
As published, the additive network needed #times("as published", "additive") the updates, and the vanilla one #times("as published", "vanilla").
At a gain of #setting("gain.matched_gain"), they needed #times("matched gain", "additive") and #times("matched gain", "vanilla").

#let best(coupling) = {
  let row = row-of("search", coupling: coupling, best: "True")
  [#rounded(row.gain) and #rounded(row.learning_rate)]
}
The same search of gains and learning rates (@gain\b) chose #best("vanilla") for the vanilla network, #best("additive") for the additive one and #best("multiplicative") for the gated one.
#let outside = rows("gain/search", best: "True", inside: "False")
#if outside != () [The best setting lay at an edge of the search for #counted(outside.len(), "arm"), so a better one may exist.]
#strong(in-brief)

What might the gate give that a gain does not?
Against the tuned vanilla network, it was ahead on #listed(tuned-tasks("vanilla", "gate ahead")) and behind on #listed(tuned-tasks("vanilla", "gate behind")) of the tasks (@gain\d).
On Mante, whose rule depends on a context, the ratio was #times("tuned", "vanilla", task: "mante").
#let tolerated(coupling) = {
  let found = rows("gain/search", coupling: coupling)
  how-many(found, row => float(row.updates) <= 2 * least(column-of(found, "updates")))
}
On the pilot seeds, #tolerated("multiplicative") settings left the gated network within twice its best time, against #tolerated("vanilla") for the vanilla network and #tolerated("additive") for the additive one.
With both arms' gains #stated(setting("gain.mistuning")) times too high, the vanilla network needed #times("gain too high", "vanilla") the updates, and with both too low #times("gain too low", "vanilla") (@gain\c).
For the learning rate, those ratios were #times("rate too high", "vanilla") and #times("rate too low", "vanilla").

#let share(name, after: 0) = {
  let row = row-of("predictors", predictor: name, after: after)
  [#fixed(row.explained, digits: 2)#if row.low != "" { bracket([#fixed(row.low, digits: 2) to #fixed(row.high, digits: 2)]) }]
}
Over all arms and gains at the paper's learning rate, the initial effective gain explained a share of #share("effective_gain") of the variance in log updates within tasks (@gain\e, f).
The initial activity explained #share("activity"), the gradient's norm #share("gradient"), and the kind of coupling #share("coupling").

#let carried(table, gain, unit) = sized(row-of(table, coupling: "vanilla", gain: gain), unit)
From reward, the vanilla network needed #carried("reward_answers", 1, [×]) the gated one's updates at a gain of 1, and #carried("reward_answers", setting("gain.matched_gain"), [×]) at #setting("gain.matched_gain") (@gain\g).
On MNIST, the coupled spiking network's accuracy over its first epochs, less the uncoupled one's, was #carried("mnist_answers", 1, [~points]) at a gain of 1 and #carried("mnist_answers", setting("gain.matched_gain"), [~points]) at #setting("gain.matched_gain") (@gain\h).
Against a network with no recurrence at all, it was #carried("mnist_answers", 0, [~points]).

#plate("gain")[
  *The gate and the gain.* Grey is the vanilla network, blue the additive one and orange the multiplicative one. #seed-marks
  *a*~At the paper's learning rate, for #counted(seeds("gain/probes"), "seed").
  *b*~The search on pilot seeds: the geometric mean over tasks, with a star at each arm's choice.
  *c, d*~Median ratios between runs, with 95~% intervals. One that lies wholly in the band shows equivalence. An arrowhead is an open end.
  *e*~Shares of the variance within tasks, with 95~% intervals over seeds. *f*~The runs of *a*.
  *g, h*~Two other kinds of learning. In *h*, a gain of 0 is a network that never has recurrence.
]
