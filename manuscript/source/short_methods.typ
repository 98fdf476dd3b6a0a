#import "/guards.typ": *
#import "/studies.typ": *

@methods-in-full gives each model and task in full, and @settings every value.

#if ran("cognitive") [
  *Gated networks.* The state $x$ of the recurrent units gives rates $r = phi(x)$, and follows
  $ tau (dif x) / (dif t) = -x + Gamma + W_"in" u + b + "noise", quad h = g(B phi(A r)). $
  Here $tau$ is a time constant, $u$ is the input, and $A$ and $B$ are the weights to and from the relay.
  The recurrent drive $Gamma$ is $W r$ in a vanilla network, $W r + h$ under additive coupling, and $(W dot.o h h^top) r$ under multiplicative coupling, where $dot.o$ multiplies element by element.
  The function $g$ is the identity under additive coupling.
  As a gate it is #raw(setting("cognitive.architecture.gate")) on the cognitive tasks#if ran("pfc_md") [, and #raw(setting("pfc_md.architecture.gate")) in the brain circuits].
  The networks of one seed share their initial weights, trials and noise, and learn by Adam @adam.
  #let criterion = setting("cognitive.criterion")
  #only-if(criterion.measure == "accuracy")A cognitive task counts as learned once #criterion.accuracy~% of held-out trials are correct at #in-words(criterion.held_checks) checks in a row.
  #only-if(criterion.scoring == "whole_trial")As in Yang et al. @yang, a correct trial needs the network to wait until an answer is due, and then to give the right one.
]

#if ran("spiking") [
  *Self-gated spiking networks* use the leaky integrate-and-fire cells of Norse @norse, and for STDP on digits the circuit of Diehl and Cook @diehl.
  Their recurrent weights are multiplied by a decaying trace of coincident spikes.
]

#if ran("ping") [
  #let circuit = setting("ping.circuit")
  *The PING classifier* has #grouped(circuit.excitatory.count) E and #grouped(circuit.inhibitory.count) I cells, which integrate and fire, and whose synapses open conductances.
  Each pixel drives one channel of random spikes for #grouped(circuit.duration_ms)~ms.
  The input and readout weights learn by backpropagation with a surrogate gradient, and the loop's weights stay fixed.
]

*Verdicts.* The seed is the unit of every test.
Speed-ups are median ratios between runs (the Hodges-Lehmann estimate), with the interval of the rank-sum test.
A run that reaches the cap on training is _censored_, and its interval allows for any longer time.
We control the false discovery rate within families of claims.
Where a source gives no size, an effect must be able to reach a smallest size of interest, and a published value must be matched within a stated margin.
No claim can fail unless its positive controls pass, which show that the model learned and that the measure finds a planted effect.
Each study's protocol was committed before the runs that it judges, and unstated settings were chosen on separate pilot seeds.
Where we changed a protocol after seeing results, the project's record says so.
@verdicts gives the rules.

*Code and data.* One command rebuilds this article from the shipped measurements, and another from raw data, with Snakemake @snakemake.
Every result in the text is read from those tables, and a sentence that they no longer bear out is dropped.
