"""Training on a GPU beside JAX on the same card, in full float32. It needs `jax[cuda13]`."""

import sys
from collections.abc import Iterator

import jax
import numpy as np

from benchmarks import adam_jax, classifier, gated, gpu
from benchmarks.timing import Row, fastest, require_close
from gatedloops import api
from gatedloops.training.cards import require
from gatedloops.training.cognitive import CognitiveLearner
from gatedloops.training.descent import descend

PEER, SEEDS, EPOCH = "JAX lax.scan", "cognitive, 50 seeds", 55
"""That epoch has 16 updates or so."""


def rows() -> Iterator[Row]:
    if jax.default_backend() != "gpu":
        sys.exit("JAX finds no GPU; run: .venv-bench/bin/pip install 'jax[cuda13]'")
    jax.config.update("jax_default_matmul_precision", "highest")
    yield _seeds()
    yield from _classifiers()


def _classifiers() -> Iterator[Row]:
    """Our time includes the encoding and the transfer. JAX has its dense spikes on the card."""
    settings, digits = api.settings("ping"), api.mnist("train", classifier.OUR_BATCH)
    for strength in classifier.TRAINED_E_RATE_HZ:
        network = classifier.as_if_trained(settings, strength, digits)
        theirs, expected = fastest(classifier.in_jax(network, digits, True))
        work = classifier.ours(network.to(require("cuda")), digits, True, len(digits.labels))
        for _ in range(gpu.WARM_UP):
            work()
        ours, gradient = fastest(lambda work=work: work().cpu())  # type: ignore[misc]
        require_close("the gradient in JAX", gradient, expected, gpu.TOLERANCE)
        yield Row(
            "GPU gradient", f"classifier, loop {'on' if strength else 'off'}", PEER, theirs, ours
        )


def _seeds() -> Row:
    """JAX maps over the seeds too. Both sides draw trials and noise with the same code."""
    ours, theirs = (
        [each for each in gpu.problems_of(SEEDS, device) if isinstance(each, CognitiveLearner)]
        for device in ("cuda", "cpu")
    )
    condition, descents = ours[0].condition, [each.descent for each in ours]
    in_jax = adam_jax.descent(
        gated.objective_of(condition), [each.network for each in theirs], condition.optimiser
    )

    def batches() -> Iterator[list[np.ndarray]]:
        for drawn in zip(*(each.training_batches(EPOCH) for each in theirs), strict=True):
            yield [np.stack(part) for part in list(zip(*drawn, strict=True))[:3]]

    our_seconds, losses = fastest(
        lambda: [descend(descents, loss) for loss in CognitiveLearner.joint_updates(ours, EPOCH)]
    )
    seconds, expected = fastest(lambda: in_jax(batches()))
    require_close("the losses in JAX", losses, expected, 0.01)
    return Row("GPU update", SEEDS, PEER, seconds / len(losses), our_seconds / len(losses))
