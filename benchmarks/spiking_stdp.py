"""STDP on training images, with their encoding. All sides share the encoder, as under BPTT."""

import importlib.util
import math
import sys
from collections.abc import Callable, Iterator
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import torch

from benchmarks.norse_layer import NorseLayer
from benchmarks.spiking_bptt import published_pair, workspace
from benchmarks.timing import Row, fastest, require_close
from gatedloops.models.competitive.network import CompetitiveNetwork
from gatedloops.studies.spiking.images import CHUNK
from gatedloops.studies.spiking.unsupervised import Unsupervised

_DIGITS = {
    "stimuli": {"training_images": 64},
    "stdp": {"pre_increment": 0.1, "post_increment": 0.05, "recurrent": False},
}
"""The rule of the authors' public script, in which W is fixed, as it is in the peers."""

Work = Callable[[], Any]


def rows() -> Iterator[Row]:
    run = workspace()
    for task, size in [("mnist", 200), ("mnist", 800), ("line", 100)]:
        changes = _DIGITS if task == "mnist" else {}
        for settings in published_pair(task, "stdp", sizes=size, **changes):
            condition = settings["condition"]
            peers = {"JAX lax.scan": _jax} if task == "mnist" else {"Norse eager": _eager}
            if task == "mnist" and not condition.coupling:  # BindsNET has no such gate
                peers["BindsNET"] = _bindsnet
            timed = {
                name: fastest(side(Unsupervised(run, condition, settings["rule"], "mean")))
                for name, side in {"ours": _ours, **peers}.items()
            }
            ours, expected = timed.pop("ours")
            arm = "coupled" if condition.coupling else "uncoupled"
            for peer, (seconds, result) in timed.items():
                if peer == "BindsNET":  # it draws other winners, so compare the mean row of W_in
                    require_close("BindsNET's weights", expected.mean(1), result.mean(1), 0.01)
                else:
                    require_close(f"the weights of {peer}", expected, result, 0.01)
                images = condition.stimuli.training_images
                yield Row(
                    f"{task} STDP, {arm}", f"{size} cells x {images} images", peer, seconds, ours
                )


def _ours(learner: Unsupervised) -> Work:
    """Gives W_in."""

    def epoch() -> np.ndarray:
        for trains, _ in learner.training.batches(CHUNK, 1):
            learner.counts(trains, np.random.default_rng(0), learner.rule)
        return learner.network.w_in.numpy().copy()

    return epoch


def _eager(learner: Unsupervised) -> Work:
    learner.network.__class__ = NorseLayer
    return _ours(learner)


def _jax(learner: Unsupervised) -> Work:
    network, rule = learner.network, learner.rule
    assert isinstance(network, CompetitiveNetwork)
    design, coupling, bounds = network.design, network.coupling, rule.bounds or (None, None)

    def advance(p: Any, v: Any, waiting: Any, drive: Any, raised: Any) -> Any:
        v += (p.rest_mv - v) / design.membrane_ms + drive * (waiting <= 0)
        crossed = v > p.threshold_mv + raised
        return (
            jnp.where(crossed, p.reset_mv, v),
            jnp.where(crossed, p.refractory_ms, waiting - 1),
            crossed,
        )

    def present(learned: Any, image: Any) -> Any:
        def step(state: Any, given: Any) -> Any:
            (w_in, raised, e, i, z, gate, pre, post), (x, lot) = state, given
            if coupling:
                gate = coupling.decay * gate + coupling.gain * jnp.outer(z, z)
            drive = x @ w_in + z @ (w * gate if coupling else w) - design.inhibition_mv * i[2].sum()
            i = advance(design.inhibitory, i[0], i[1], design.excitation_mv * z.sum(), 0)
            *e, crossed = advance(design.excitatory, e[0], e[1], drive, raised)
            raised = raised * math.exp(-1 / design.adaptation_ms) + design.adaptation_mv * crossed
            z = 1.0 * (crossed & (crossed.cumsum() == jnp.floor(lot * crossed.sum()) + 1))
            pre = rule.trace_decay * pre + rule.pre_increment * x
            post = rule.trace_decay * post + rule.post_increment * z
            w_in += jnp.outer(rule.potentiation * pre, z) - jnp.outer(rule.depression * x, post)
            return (jnp.clip(w_in, *bounds), raised, e, i, z, gate, pre, post), None

        w_in, w, raised = learned
        zeros, few = jnp.zeros(len(w)), jnp.zeros(network.inhibitory_cells)
        e = [zeros + design.excitatory.rest_mv, zeros]
        i = (few + design.inhibitory.rest_mv, few, few > 0)
        start = (w_in, raised, e, i, zeros, 0 * w if coupling else 0.0, w_in[:, 0] * 0, zeros)
        w_in, raised = jax.lax.scan(step, start, (image[0].astype(w.dtype), image[1]))[0][:2]
        w_in, w = (m * (design.weight_sum / m.sum(0)) for m in (w_in, w))
        return (jnp.clip(w_in, *bounds), w, raised), None

    learn = jax.jit(lambda learned, *images: jax.lax.scan(present, learned, images)[0])
    learned = tuple(jnp.array(t.float().numpy()) for t in (network.w_in, network.w, network.raised))

    def epoch() -> np.ndarray:
        nonlocal learned
        for trains, labels in learner.training.batches(CHUNK, 1):
            lots = np.random.default_rng(0).random((len(labels), trains.steps), np.float32)
            learned = learn(learned, trains.dense(), lots)
        return np.asarray(learned[0])

    return epoch


def _bindsnet(learner: Unsupervised) -> Work:
    """Its own Diehl-Cook cells and PostPre rule, with our sizes, constants and weights."""
    # Its top-level module imports torchvision and OpenCV, which its networks do not use.
    spec = importlib.util.find_spec("bindsnet")
    assert spec is not None
    sys.modules["bindsnet"] = importlib.util.module_from_spec(spec)
    from bindsnet.network import Network, nodes, topology  # isort: skip
    from bindsnet.learning import PostPre

    ours, rule = learner.network, learner.rule
    assert isinstance(ours, CompetitiveNetwork)
    assert rule.bounds
    design, n, m = ours.design, len(ours.w), ours.inhibitory_cells

    def cells(p: Any) -> dict[str, float]:
        voltages = {"rest": p.rest_mv, "reset": p.reset_mv, "thresh": p.threshold_mv}
        return {**voltages, "refrac": p.refractory_ms, "tc_decay": design.membrane_ms}

    traces = {"traces": True, "traces_additive": True, "tc_trace": rule.trace_ms}
    layers = {
        "x": nodes.Input(len(ours.w_in), trace_scale=rule.pre_increment, **traces),
        "e": nodes.DiehlAndCookNodes(
            n, trace_scale=rule.post_increment, **traces, **cells(design.excitatory)
        ),
        "i": nodes.LIFNodes(m, **cells(design.inhibitory)),
    }
    plastic = {"update_rule": PostPre, "nu": (rule.depression, rule.potentiation)}
    plastic |= {"wmin": rule.bounds[0], "wmax": rule.bounds[1], "norm": design.weight_sum}
    links: dict[str, dict[str, Any]] = {
        "xe": {"w": ours.w_in.clone(), **plastic},
        "ee": {"w": ours.w.clone(), "norm": design.weight_sum},
        "ei": {"w": torch.full((n, m), design.excitation_mv)},
        "ie": {"w": torch.full((m, n), -design.inhibition_mv)},
    }
    network = Network()
    for name, layer in layers.items():
        network.add_layer(layer, name)
    for name, options in links.items():
        link = topology.Connection(layers[name[0]], layers[name[1]], **options)
        network.add_connection(link, *name)

    def epoch() -> np.ndarray:
        for trains, _ in learner.training.batches(CHUNK, 1):
            for image in torch.from_numpy(trains.dense()):
                network.run({"x": image[:, None]}, time=trains.steps)
                network.reset_state_variables()
        return network.connections["x", "e"].w.numpy().copy()

    return epoch
