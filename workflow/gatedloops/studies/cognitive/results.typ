#import "/values.typ": *

#let names = (go_nogo: [Go/NoGo], dm_fixed: [DM fixed], dm_rt: [DM RT], multisensory: [Multisensory], mante: [Mante])
#let map = rows("cognitive/sensitivity")
#let holding(cells) = [#cells.filter(row => row.holds == "True").len() of #cells.len()]
#let sided(cells, side) = cells.filter(row => row.q != "" and float(row.q) < 0.05 and side * (float(row.effect) - 1) > 0).len()
#let effects(cells) = span(cells.filter(row => row.effect != "").map(row => float(row.effect)).sorted())
#let forced(table, delay) = {
  let score(coupling) = rounded(mean(values(table, "forced_accuracy", coupling: coupling, delay_ms: delay)))
  [Those accuracies count a network that keeps fixating as wrong. Made to choose a side after #grouped(delay)~ms, additive networks scored #score("additive")~% and multiplicative ones #score("multiplicative")~%.]
}
#let tasks = setting("cognitive.benchmarks").dedup()

== Learning speed on the cognitive tasks

The paper's headline is that multiplicative coupling converges 2 to 10 times sooner than additive coupling.
We trained both on #counted(seeds("cognitive/tasks"), "seed") and divided the mean updates that additive networks needed by those of multiplicative ones, so a ratio above 1 favours the paper (@headline, @fig1\b).
The criterion asks only for the right choice, which some networks reach very early: the quickest run took #counted(int(values("cognitive/tasks", "updates").first()), "update").
Over batch sizes on the Mante task, the ratio was #overview("fig1c_batch") (@fig1\c).
On the other tasks at batch #setting("cognitive.small_batch") it was #overview("ed1") (@ed1).
The paper adds that small batches are slower: our smallest needed #overview("fig1c_small") the updates of our largest.

#figure(
  ruled(
    7,
    ([Task], [Ratio], [95~% interval], [_q_], [Censored runs], [Verdict], [Settings in which it holds]),
    tasks.map(task => {
      let row = claim("fig1b_" + task)
      let ratio = if row.ours != "" { rounded(row.ours) }
      (names.at(task), ratio, interval-of(row), q-value(row), row.n_censored, verdict-of(row), holding(map.filter(cell => cell.task == task)))
    }),
    align: (left, right, right, right, right, left, right),
  ),
  caption: [The headline by task: additive over multiplicative updates, where the paper reports at least 2.],
) <headline>

*What it depends on.* We repeated the comparison under each reading of the unstated settings, on #counted(int(map.first().n), "seed")#if setting("cognitive.sensitivity.max_updates") != none [ and with at most #grouped(setting("cognitive.sensitivity.max_updates")) updates] (@sensitivity).
The ratio ranged from #effects(map).
Of #map.len() combinations of task and setting, multiplicative coupling was significantly faster in #sided(map, 1) and significantly slower in #sided(map, -1)\; the published speed-up held in #holding(map).
#let tuned = map.filter(row => row.variant == "own best learning rate")
With each arm at its own best learning rate, chosen on separate seeds, the ratio ranged from #effects(tuned), and the speed-up held on #holding(tuned) tasks.

#if setting("cognitive.controls").len() > 0 [
  *Controls.* A sigmoid gate shrinks the recurrent weights even before it carries any information, and the paper shows no network without feedback on these tasks.
  We therefore compared further arms with the multiplicative one (@controls).
  #let described = (
    vanilla: [A network with no feedback],
    constant: [A constant gate of the same initial gain],
    shuffled: [A gate taken from another trial],
    gru: [A gated recurrent unit of equal size],
  )
  #for control in setting("cognitive.controls").dedup().filter(name => name != "multiplicative") [
    #let cells = rows("cognitive/control_ratios", coupling: control)
    #described.at(control, default: raw(control)) needed #effects(cells) times its updates; it was significantly slower on #sided(cells, 1) and faster on #sided(cells, -1) of #counted(cells.len(), "task").
  ]
]

== Random projections, and dynamics in the delay

With the projections to and from the relay frozen and sparse, the updates needed relative to trained, dense ones were #finding("fig2a_frozen")\; at the highest sparsity relative to the lowest, they were #finding("fig2a_sparsity") (@fig2\a).
The smallest relay needed #overview("fig2c") the updates of the largest (@fig2\c).

The paper shows the remaining results by example. We drew the first seed, and measured every seed.
Over training, the share of the rates' variance that lies between the two classes changed by #finding("fig2b_separation") (@fig2\b), and that of the gate $h h^top$ by #finding("gate_structure") (@gate_structure).
From one update to the next, additive trajectories changed #finding("video1_smoothness") as much as multiplicative ones (@video1).

Each of the following is the multiplicative mean less the additive one, and the paper implies that each is positive (@fig2\d-g).
- The peak of velocity in the usual delay, relative to that late in the stimulus: #finding("fig2d_bump").
- Velocity at the end of a delay three times as long, relative to its peak: #finding("fig2e_settling").
- The oscillation index in that delay: #finding("fig2e_oscillation")\; and in one twice as long again: #finding("fig2f_oscillation").
- The share of units with repeated peaks in the longest delay: #finding("fig2g_repeats").
- Accuracy after the threefold delay: #finding("fig2e_accuracy").
#let probed = setting("cognitive.probes.delays_ms")
#forced("cognitive/delays", probed.at(calc.quo(probed.len(), 2)))
#let longest = probed.last()
#let indices(coupling) = values("cognitive/delays", "oscillation", coupling: coupling, delay_ms: longest)
Over #grouped(longest)~ms, the oscillation index, which nears 1 on a limit cycle, was #span(indices("multiplicative")) in multiplicative networks and #span(indices("additive")) in additive ones.

After training on the strongest stimulus alone, multiplicative less additive accuracy at longer delays was #finding("ed5a_400"), #finding("ed5a_500") and #finding("ed5a_900"), in order of delay (@ed5).
Additive accuracy after the longest was #finding("ed5a_chance").
#forced("cognitive/robustness", setting("cognitive.probes.robustness_delays_ms").last())
From the trained delay to the longest, the classes' share of variance changed by #overview("ed5b_merging").
The state's drift over that time, relative to its norm, differed by #finding("ed5b_drift"), multiplicative less additive.
