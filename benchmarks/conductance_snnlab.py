"""The conductance-based network in snnlab, the simulator behind pinglab's reports."""

from typing import Any

import torch
from snnlab import lang, sim
from snnlab.lang import ms

from gatedloops.models.conductance.circuit import CellType
from gatedloops.models.conductance.network import ConductanceNetwork

BLOCK_STEPS = 4
"""Time steps that snnlab compiles as one. That is quicker than 1, its default on a CPU."""

COMPILING_STEPS = 4 * BLOCK_STEPS
"""A run of this length compiles all that a longer one needs."""


def executor(network: ConductanceNetwork, spikes: bool = False) -> Any:
    """A compiled copy of the network, whose input is "x", shaped (step, presentation, channel).

    Its outputs are "scores", or with `spikes`, "e_spikes" and "i_spikes". Like ours, it
    has no I cells when the loop is off. snnlab fixes the resting and reversal potentials at the
    published values.
    """
    c, readout, strength = network.circuit, network.readout, network.loop_strength
    graph, matrices = lang.Network("ping", dt=c.dt_ms * ms), {}

    def population(name: str, cells: CellType) -> Any:
        neuron = lang.COBA_LIF(
            tau_mem=cells.capacitance_nf / cells.leak_us * ms,
            capacitance_nf=cells.capacitance_nf,
            leak_us=cells.leak_us,
            threshold_mv=c.threshold_mv,
            refractory=cells.refractory_ms * ms,
            voltage_grad_dampen=readout.gradient_damping,
        )
        group = graph.population(name, size=cells.count, neuron=neuron)
        if spikes:
            graph.output(f"{name}_spikes", group.spikes)
        return group

    def connect(name: str, source: Any, target: str, synapse: Any, kind: str) -> None:
        projection = graph.connect(source, target, name=name, synapse=synapse, connection=kind)
        matrices[projection.weight.id] = (name, strength if kind == "recurrent" else 1)

    ampa, gaba = lang.AMPA(tau=c.tau_ampa_ms * ms), lang.GABA(tau=c.tau_gaba_ms * ms)
    x = graph.input("x", shape=("time", "batch", c.inputs), signal_type="spikes", unit="spike")
    e = population("e", c.excitatory)
    connect("w_in", x, e.excitatory, ampa, "feedforward")
    if strength:
        i = population("i", c.inhibitory)
        connect("w_ei", e.spikes, i.excitatory, ampa, "recurrent")
        connect("w_ie", i.spikes, e.inhibitory, gaba, "recurrent")
    if not spikes:
        tau = readout.tau_ms * ms
        neuron = lang.LeakyIntegrator(
            tau=tau, soft_reset_threshold=1.0, surrogate_slope=1.0, initial_voltage=0.0
        )
        u = graph.population("u", size=readout.outputs, neuron=neuron, spiking=False)
        connect("w_out", e.spikes, u.excitatory, lang.LeakyIntegrator(tau=tau), "feedforward")
        mean = lang.reduce(u.pre_reset_voltage, operation="mean", over="time", name="mean")
        graph.output("scores", mean)

    # The published runs count the step of a spike as the first of its refractory period.
    plan = sim.plan_graph(lang.compile(graph, refractory_timing="legacy_coba").graph)
    trained = [key for key, (name, _) in matrices.items() if getattr(network, name).requires_grad]
    model = sim.GraphExecutor(
        plan, trainable_parameters=trained, surrogate_slope=1.0, compile_block_steps=BLOCK_STEPS
    )
    with torch.no_grad():
        for key, (name, scale) in matrices.items():
            model.parameter_map()[key].copy_(scale * getattr(network, name))
    return model
