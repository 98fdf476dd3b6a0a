"""pinglab's subsets of MNIST. They are the same for every seed."""

import numpy as np

from gatedloops.data.mnist import Digits
from gatedloops.errors import InputError

_SPLIT_SEED = 42


def sample(digits: Digits, count: int) -> Digits:
    if count > len(digits.labels):
        raise InputError(f"{count} images were asked for, but there are {len(digits.labels)}")
    return digits.take(np.random.RandomState(_SPLIT_SEED).choice(len(digits.labels), count, False))


def split(pool: Digits, validation_images: int) -> tuple[Digits, Digits]:
    """Training and validation images, stratified by class."""
    from sklearn.model_selection import train_test_split  # a second that evaluation need not pay

    training, validation = train_test_split(
        np.arange(len(pool.labels)),
        test_size=validation_images,
        random_state=_SPLIT_SEED,
        stratify=pool.labels,
    )
    return pool.take(training), pool.take(validation)
