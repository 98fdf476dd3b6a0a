"""Training on a GPU, beside eager torch on the same card. Both are checked against the CPU."""

from collections.abc import Iterator
from typing import Any
from unittest import mock

import numpy as np
import torch
from torch.nn.functional import cross_entropy

from benchmarks.timing import Row, fastest, require_close
from gatedloops import api
from gatedloops.models import devices
from gatedloops.training.cards import require
from gatedloops.training.cognitive import CognitiveLearner
from gatedloops.training.descent import Descent, descend

SEEDS, EPOCH, IMAGES = 50, 45, 256
"""That epoch of the gated circuit has several updates."""

CPU = torch.device("cpu")


def rows() -> Iterator[Row]:
    yield _gated(require("cuda"))
    yield _coba(require("cuda"))


def _eager() -> Any:
    return mock.patch.dict(devices.COMPILERS, clear=True)


def _gated(card: torch.device) -> Row:
    condition = api.settings("cognitive").condition("mante", "multiplicative", {})

    def learn(device: torch.device, together: bool) -> tuple[float, Any]:
        learners = [CognitiveLearner(condition, seed, device) for seed in range(SEEDS)]
        descents = [Descent(each.model, condition.optimiser, each.penalties) for each in learners]
        if together:
            return fastest(
                lambda: np.transpose(
                    [
                        descend(descents, terms)
                        for terms in CognitiveLearner.joint_updates(learners, EPOCH)
                    ]
                )
            )
        pairs = list(zip(descents, learners, strict=True))
        return fastest(lambda: [list(map(d.update, each.updates(EPOCH))) for d, each in pairs])

    ours, losses = learn(card, together=True)
    with _eager():
        theirs, eager_losses = learn(card, together=False)
        expected = learn(CPU, together=False)[1]
    require_close("the losses of seeds together", losses, expected, 0.01)
    require_close("the losses in eager torch", eager_losses, expected, 0.01)
    updates, size = len(losses[0]), f"{SEEDS} seeds x 128+128 units x batch 8"
    return Row("GPU gated update", size, "torch eager", theirs / updates, ours / updates)


def _coba(card: torch.device) -> Row:
    settings, digits = api.settings("ping"), api.mnist("train", IMAGES)

    def learn(device: torch.device) -> tuple[float, Any]:
        network = api.ConductanceNetwork(settings.circuit, settings.readout, seed=0).to(device)
        labels = torch.from_numpy(digits.labels).to(device)

        def work() -> Any:
            spikes = network.encode(digits.rates_hz(25), np.random.default_rng(0))
            loss = cross_entropy(network(spikes).scores, labels)
            return torch.autograd.grad(loss, network.w_in)[0].cpu()

        return fastest(work)

    ours, gradient = learn(card)
    with _eager():
        theirs, expected = learn(card)[0], learn(CPU)[1]
    require_close("the gradient", gradient, expected, 0.02)
    size = f"1024+256 cells x 2000 steps x batch {IMAGES}"
    return Row("GPU COBA training, an image", size, "torch eager", theirs / IMAGES, ours / IMAGES)
