"""Decoding a label from single trials, within one kind of trial and across kinds."""

import numpy as np
from numpy.typing import NDArray
from sklearn import config_context
from sklearn.model_selection import StratifiedKFold
from sklearn.svm import SVC


def cross_decode(
    rates: NDArray[np.floating], labels: NDArray[np.int64], folds: int, rng: np.random.Generator
) -> NDArray[np.float64]:
    """Accuracy in percent, shaped (kind trained on, kind tested on). NaN if any rate is not finite.

    `rates` is shaped (kind, trial, unit), and the kinds share `labels`. The classifier is
    `SVC(kernel="poly", degree=1)`, given its kernel ready-made, which is several times quicker.
    """
    correct = np.zeros((len(rates), len(rates)))
    if not np.isfinite(rates).all():
        return correct + np.nan
    rates = rates.astype(float)
    folding = StratifiedKFold(folds, shuffle=True, random_state=int(rng.integers(2**32)))
    splits = list(folding.split(labels, labels))
    for kind, own in enumerate(rates):
        products = rates @ own.T
        for training, test in splits:
            scale = own.shape[1] * own[training].var() or 1
            seen = products[kind, training].take(training, -1) / scale
            unseen = products[:, test].take(training, -1) / scale
            with config_context(assume_finite=True, skip_parameter_validation=True):
                machine = SVC(kernel="precomputed").fit(seen, labels[training])
                guesses = machine.predict(unseen.reshape(-1, len(training)))
            correct[kind] += (guesses.reshape(len(rates), -1) == labels[test]).sum(1)
    return 100 * correct / len(labels)
