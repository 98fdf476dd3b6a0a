#import "/guards.typ": *

#let covers = ("reinforcement",)
#let ahead = tasks-where("fig3b_", name => above(name, 1))
#let missed = tasks-where("fig3b_", fails)
#let claims(found) = found.map(task => "fig3b_" + task)
#let helps = ahead.len() >= 3 and holds("fig3h_cart_pole")
#let unfinished = rows("reinforcement/tasks", coupling: "additive").filter(row => row.environment in ahead)
#let varied(variant) = rows("reinforcement/ratios", variant: variant, coupling: "additive").filter(row => row.environment in ahead)
#let (uniform, lenient) = ("uniform weights", "lenient payoff").map(varied)
#let ratios(found) = span(column-of(found, "effect"), shown: short)
#let go-nogo-weights = setting("reinforcement.environments.go_nogo.architecture.initial_weights")
#let fragile = helps and uniform.len() == ahead.len() and not uniform.any(row => less(1, row.low))

#let title = first-of(
  (fragile, [From reward, gated agents learn most tasks sooner, given large initial weights]),
  (helps, [From reward, gated agents learn most tasks sooner]),
  [Learning from reward],
)
#let answer = [#only-if(helps)Untuned, gated agents also learn most tasks sooner from reward#if fragile [, though not clearly so from smaller initial weights].]

The paper reports that gated agents learn the cognitive tasks five to eight times faster when they are taught by reward alone @song.
#only-if(ahead != ())Ours were ahead on #named(ahead) (@finding_reward).
#only-if(unfinished.any(row => row.converged != "True"))There, #how-many(unfinished, row => row.converged != "True") additive runs did not finish within our cap.
#only-if(ahead != (), claims(ahead).all(name => claim(name).bound == "lower"))The speed-ups of #range-of(claims(ahead)) times are therefore lower bounds.
#only-if(ahead != (), is-open(..claims(ahead)))They neither establish the published size nor exclude it.
#only-if(ahead != (), holds(..claims(ahead)))That meets the published size.
#only-if(missed != ())On #named(missed) the published speed-up is ruled out.
#only-if(holds("fig3h_cart_pole"))The speed-up in balancing a pole @gymnasium replicates, at #ours("fig3h_cart_pole") times against the published #fixed(claim("fig3h_cart_pole").published, digits: 2).
#only-if(is-open("fig3e_usual"))The mountain car, for which we had to change the learning rule, is undecided.
#only-if(fails("fig3e_usual"))On the mountain car, for which we had to change the learning rule, the ratio was #ours("fig3e_usual"), short of the published #theirs("fig3e_usual").

#plate("finding_reward")[
  *Learning from reward.*
  *a*~#seed-marks
  *b*~Additive over multiplicative updates, with 95~% intervals (cognitive tasks: _n_ = #seeds("reinforcement/tasks")). An arrowhead is an open end, diamonds are the least published values, and a star marks a departure from the stated settings.
]

#let vanilla = rows("gain/reward_answers", coupling: "vanilla", gain: 1).first(default: (effect: "", bound: "", high: ""))
#only-if(less(vanilla.high, 2))The contrast may again say more about additive feedback than about the gate.
On Multisensory, a vanilla agent needed #bounded(vanilla, vanilla.effect) times the gated one's updates (@gain).
We read the paper's Kaiming initial weights as normally distributed, which it states for another of its networks.
From PyTorch's smaller, uniform ones, the ratios on the tasks where the gate had led were #ratios(uniform)#if fragile [, and none could be told from 1] (@reinforcement_learning).
#only-if("go_nogo" in missed, go-nogo-weights == "uniform")Go/NoGo has those smaller weights throughout, since neither arm learned it from the others in a pilot.
With a payoff that forgives an early choice, and the normal weights, the ratios were #ratios(lenient)#if lenient.all(row => number(row.n_censored) == 0) [, and every run finished].
The cognitive tasks' payoffs and the criterion of learning are ours, and we did not tune the agents.
