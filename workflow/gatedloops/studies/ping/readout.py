"""Refitting only the readout.

With large weights the output's reset is negligible, so a score is linear in the E cells' spike
counts. The best readout is then a logistic regression, which has no learning rate and no seed.
"""

import math
import warnings
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import torch
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression

from gatedloops.models.conductance.network import ConductanceNetwork, Drive

_MEAN_WEIGHT, _ITERATIONS = 1000, 300


class Examples(NamedTuple):
    drives: Iterable[Drive]
    labels: np.ndarray


def refit(
    network: ConductanceNetwork, training: Examples, validation: Examples, penalties: list[float]
) -> float:
    """Replace W_out. Returns the penalty that scored best on validation, the largest of equals."""
    known, held_out = (_counts(network, part.drives) for part in (training, validation))
    scale = math.sqrt(np.square(known).sum(1).mean()) or 1
    model = LogisticRegression(fit_intercept=False, warm_start=True, max_iter=_ITERATIONS, tol=1e-5)
    fits = []
    for penalty in sorted(penalties, reverse=True):
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            model.set_params(alpha=penalty * len(known)).fit(known / scale, training.labels)
        fits.append((model.score(held_out / scale, validation.labels), penalty, model.coef_.copy()))
    _, penalty, coefficients = max(fits, key=lambda fit: fit[:2])
    # Adding the same to all of a cell's weights changes no choice, and keeps Dale's law.
    weights = (coefficients - coefficients.min(0)).T
    network.readout = network.readout.model_copy(update={"score": "voltage"})
    network.w_out.data.zero_()
    network.w_out.data[:, model.classes_] = torch.from_numpy(
        weights * (_MEAN_WEIGHT / (weights.mean() or 1))
    )
    return penalty


def _counts(network: ConductanceNetwork, drives: Iterable[Drive]) -> np.ndarray:
    """E spike counts, in which a spike weighs as much as it can still add to a mean voltage."""
    circuit, readout = network.circuit, network.readout
    left_ms = circuit.dt_ms * np.arange(circuit.steps, 0, -1)
    effect = -np.expm1(-left_ms / readout.tau_ms)
    return np.vstack([network.fired(drive)[0].counts(effect) for drive in drives], dtype="f4")
