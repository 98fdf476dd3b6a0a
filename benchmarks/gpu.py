"""An update of each study's training on a GPU, at the published size, checked against the CPU."""

import itertools
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from typing import Any
from unittest import mock

import numpy as np
import torch

from benchmarks.timing import Row, require_close
from gatedloops.data.fetch import fetch
from gatedloops.models import devices
from gatedloops.pipeline import config
from gatedloops.pipeline.plan import Plan
from gatedloops.store.calls import call
from gatedloops.store.workspace import Workspace
from gatedloops.training.descent import descend
from gatedloops.training.loop import Problem

GATED = {"coupling": "multiplicative"}
WORKLOADS: dict[str, tuple[str, dict[str, Any], int]] = {
    "classifier, loop off": ("ping/learning", {"network": "coba"}, 1),
    "classifier, loop on": ("ping/learning", {"network": "ping"}, 1),
    "classifier, loop trained": ("exp022/trainable_loop_learning", {"condition": "from 1"}, 1),
    "cognitive": ("cognitive/tasks", {"task": "mante", **GATED}, 1),
    "cognitive, 50 seeds": ("cognitive/tasks", {"task": "mante", **GATED}, 50),
    "pulvinar, 20 seeds": (
        "pulvinar/runs",
        {"variant": "primary", "activation": "relu", **GATED},
        20,
    ),
    "navigation": ("navigation/learning", GATED, 1),
    "integration": ("integration/learning", GATED, 1),
    "spiking, MNIST": ("spiking/mnist", {"rule": "bptt", "coupled": True}, 1),
    "TREC-6": ("sequences/learning", {"dataset": "trec", "coupling": "self_gated"}, 1),
    "cart-pole": ("reinforcement/cart_pole", GATED, 1),
}
"""The table, the labels and the number of seeds."""

WARM_UP, SECONDS, TOLERANCE = 4, 1.5, 0.02
DIRECT_EPOCH = 45
"""One of about 16 updates, for the studies that make a whole epoch's on the CPU at once."""


def rows(names: Sequence[str] = tuple(WORKLOADS)) -> Iterator[Row]:
    for name in names:
        theirs, expected = measure(name, "cpu")
        torch.cuda.reset_peak_memory_stats()
        started = time.perf_counter()
        ours, gradient = measure(name, "cuda")
        error = np.linalg.norm(gradient - expected) / np.linalg.norm(expected)
        print(
            f"{name}: the gradient differs from the CPU's by {error:.1e} of its norm; "
            f"{torch.cuda.max_memory_allocated() / 1e9:.1f} GB; "
            f"{time.perf_counter() - started:.0f} s with compiling"
        )
        require_close(f"the gradient of {name}", gradient, expected, TOLERANCE)
        yield Row("GPU update", name, "our kernel on one core", theirs, ours)
        with mock.patch.dict(devices.COMPILERS, clear=True):
            yield Row("GPU update", name, "torch eager", measure(name, "cuda", 1)[0], ours)


def measure(name: str, device: str, warm_up: int = WARM_UP) -> tuple[float, Any]:
    """The mean seconds of an update of all seeds, and the gradient once the GPU is warm.

    The warm-up leaves the weights as they were, so that both devices are at the same ones.
    """
    problems = problems_of(name, device)
    groups = [problems] if device == "cuda" else [[problem] for problem in problems]
    updates = [_updates(group) for group in groups]

    def update() -> None:
        for each in updates:
            each()

    starts = [problem.descent._weights.clone() for problem in problems]
    unclipped = problems[0].descent.settings.model_copy(update={"clip_norm": None})
    # Only torch's update clips the stored gradient, and a batch in parts draws other input spikes.
    with ExitStack() as stack:
        stack.enter_context(mock.patch("gatedloops.studies.ping.train.CPU_PART", sys.maxsize))
        for problem in problems:
            stack.enter_context(mock.patch.object(problem.descent, "settings", unclipped))
        for _ in range(warm_up):
            for problem, start in zip(problems, starts, strict=True):
                problem.descent._weights.copy_(start)
            update()
    gradient = torch.cat([problem.descent._gradient for problem in problems]).cpu().numpy()
    epoch = min(problems[0].epochs, DIRECT_EPOCH)
    direct = device == "cpu" and problems[0].directly(epoch) is not None
    started, count = time.perf_counter(), 0.0
    while time.perf_counter() - started < SECONDS:
        if direct:
            count += len(problems[0].directly(epoch) or ()) / len(problems)
        else:
            update()
            count += 1
    torch.cuda.synchronize() if device == "cuda" else None
    return (time.perf_counter() - started) / count, gradient


def _updates(problems: Sequence[Problem]) -> Callable[[], None]:
    """Those of the last epoch, over and over."""
    first, descents = problems[0], [problem.descent for problem in problems]

    def epoch(_: int) -> Any:
        alone = len(problems) == 1
        return first.updates(first.epochs) if alone else first.joint_updates(problems, first.epochs)

    losses = itertools.chain.from_iterable(map(epoch, itertools.count()))

    def update() -> None:
        descend(descents, next(losses))
        for problem in problems:
            problem.after_update()

    return update


class _StartedError(Exception):
    """Carries the problems that a study's own function was about to train."""


def problems_of(name: str, device: str) -> list[Problem]:
    def stop(learners: Sequence[Problem], paths: Any) -> None:
        raise _StartedError(learners)

    plan, (table, labels, seeds) = _plan(), WORKLOADS[name]
    runs = [run for run in plan.tables[table].runs if labels.items() <= run.labels.items()][:seeds]
    entry, general = plan.entries[runs[0]], plan.general
    data = {key: fetch(key, general.datasets[key], general.data_folder) for key in entry.datasets}
    with (
        tempfile.TemporaryDirectory() as scratch,
        mock.patch("gatedloops.training.loop.train", stop),
    ):
        spaces = [Workspace(run.seed, Path(scratch), {}, data) for run in runs]
        given = spaces if runs[0].joint else spaces[0]
        try:
            call(entry.function, entry.code, given, **entry.settings | {"device": device})
        except _StartedError as started:
            return list(started.args[0])
    raise AssertionError(f"{entry.function} trained nothing")


@cache
def _plan() -> Plan:
    return Plan(config.load({"scale": "paper"}))
