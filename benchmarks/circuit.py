"""One trial of exp023 beside Brian2's C++ standalone mode and snnlab, which also check our results.

All get the same weights and input spikes. Brian2's time is that of its simulation loop alone;
ours includes drawing the input and recording the spikes.
"""

import tempfile
from collections.abc import Iterator
from functools import partial
from typing import Any

import brian2
import numpy as np
import torch
from brian2 import ms, mV, nF, uS

from benchmarks.conductance_snnlab import COMPILING_STEPS, executor
from benchmarks.timing import Row, fastest, fastest_of_compiled, require_close
from gatedloops import api
from gatedloops.analysis.spectra import largest_peak, spectrum
from gatedloops.api import ConductanceNetwork, SpikeTrains
from gatedloops.models.conductance.circuit import CellType, Circuit

_EQUATIONS = """
dv/dt = (g_l * (e_l - v) + g_e * (e_e - v) + g_i * (e_i - v)) / c : volt (unless refractory)
dg_e/dt = -g_e / tau_e : siemens
dg_i/dt = -g_i / tau_i : siemens
"""
_PEAK_MARGIN_HZ = 8


def rows() -> Iterator[Row]:
    settings = api.settings("exp023")
    circuit = settings.circuit
    size = f"{circuit.excitatory.count}+{circuit.inhibitory.count} cells x {circuit.steps} steps"
    # In blocks, snnlab rounds otherwise. Once that moves a spike the runs part, within 20 cycles.
    peers = [("Brian2 standalone", _brian, 0.05), ("snnlab", _snnlab, 0.1)]
    for name, condition in {"off": settings.loop_off, "on": settings.loop_on}.items():
        network = ConductanceNetwork(circuit, seed=42, loop_strength=condition.loop_strength)
        ours, (spikes, our_counts) = fastest(partial(_ours, network, condition.input_rate_hz))
        for peer, run, margin in peers:
            seconds, their_counts = run(network, spikes)
            for population, a, b in zip("EI", our_counts, their_counts, strict=True):
                print(f"loop {name}: {population} spikes {a.sum()}, in {peer} {b.sum()}")
                require_close(f"the {population} rate in {peer}", a.sum(), b.sum(), margin)
            if condition.loop_strength:
                a, b = (
                    largest_peak(*spectrum(counts[0], circuit.dt_ms), settings.band_hz)
                    for counts in (our_counts, their_counts)
                )
                print(f"loop {name}: peak {a:.2f} Hz, in {peer} {b:.2f} Hz")
                require_close(f"the peak frequency in {peer}", a, b, _PEAK_MARGIN_HZ / b)
            yield Row(f"exp023 trial loop {name}", size, peer, seconds, ours)


def _ours(network: ConductanceNetwork, rate_hz: float) -> tuple[SpikeTrains, list[Any]]:
    spikes = network.encode(np.full((1, network.circuit.inputs), rate_hz), np.random.default_rng(0))
    return spikes, [cells.spikes[0].sum(1) for cells in network.record(spikes)]


@torch.no_grad()
def _snnlab(network: ConductanceNetwork, spikes: SpikeTrains) -> tuple[float, list[Any]]:
    """The time of a run, and each population's spikes on each step."""
    torch.compiler.reset()
    run = partial(executor(network, spikes=True), diagnostics=False)
    x = torch.from_numpy(spikes.dense()).transpose(0, 1).float().contiguous()
    run({"x": x[:COMPILING_STEPS]})
    seconds, result = fastest_of_compiled(partial(run, {"x": x}))
    fired = (result.outputs.get(f"{name}_spikes", 0 * x) for name in "ei")
    return seconds, [z.sum((1, 2)).long().numpy() for z in fired]


def _group(cells: CellType, circuit: Circuit) -> Any:
    group = brian2.NeuronGroup(
        cells.count,
        _EQUATIONS,
        threshold=f"v >= {circuit.threshold_mv} * mV",
        reset=f"v = {circuit.reset_mv} * mV",
        refractory=cells.refractory_ms * ms,
        method="exponential_euler",
        namespace={
            "c": cells.capacitance_nf * nF,
            "g_l": cells.leak_us * uS,
            "e_l": circuit.rest_mv * mV,
            "e_e": circuit.excitatory_reversal_mv * mV,
            "e_i": circuit.inhibitory_reversal_mv * mV,
            "tau_e": circuit.tau_ampa_ms * ms,
            "tau_i": circuit.tau_gaba_ms * ms,
        },
    )
    group.v = circuit.rest_mv * mV
    return group


def _connect(source: Any, target: Any, conductance: str, matrix: Any) -> Any:
    weights = matrix.detach().numpy()
    synapses = brian2.Synapses(source, target, "w : siemens", on_pre=f"{conductance}_post += w")
    pre, post = np.nonzero(weights)
    synapses.connect(i=pre, j=post)
    synapses.w = weights[pre, post] * uS
    return synapses


def _brian(network: ConductanceNetwork, spikes: SpikeTrains) -> tuple[float, list[Any]]:
    """The shortest of three runs, and each population's spikes on each step."""
    circuit, strength = network.circuit, network.loop_strength
    brian2.set_device("cpp_standalone", build_on_run=False)
    brian2.device.reinit()
    brian2.device.activate(build_on_run=False)
    brian2.prefs.core.default_float_dtype = np.float32
    brian2.defaultclock.dt = dt = circuit.dt_ms * ms
    steps, channels = np.nonzero(spikes.dense()[0])
    source = brian2.SpikeGeneratorGroup(circuit.inputs, channels, steps * dt)
    groups = [e := _group(circuit.excitatory, circuit)]
    synapses = [_connect(source, e, "g_e", network.w_in)]
    if strength:
        groups.append(i := _group(circuit.inhibitory, circuit))
        synapses.append(_connect(e, i, "g_e", strength * network.w_ei))
        synapses.append(_connect(i, e, "g_i", strength * network.w_ie))
    monitors = [brian2.SpikeMonitor(group) for group in groups]
    brian2.Network(source, groups, synapses, monitors).run(circuit.steps * dt, namespace={})
    with tempfile.TemporaryDirectory() as folder:
        brian2.device.build(directory=folder, run=False)
        times = []
        for _ in range(3):
            brian2.device.run(with_output=False)
            times.append(brian2.device._last_run_time)
        fired = [np.rint(monitor.t[:] / dt).astype(int) for monitor in monitors]
    fired += [np.zeros(0, int)] * (2 - len(fired))
    return min(times), [np.bincount(steps, minlength=circuit.steps) for steps in fired]
