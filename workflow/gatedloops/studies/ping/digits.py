"""pinglab's subsets of MNIST, or of a user's images. They are the same for every seed."""

from pathlib import Path

import numpy as np

from gatedloops.data.mnist import Digits, load_digits
from gatedloops.errors import InputError
from gatedloops.studies.ping.task import Task

_SPLIT_SEED = 42


def sample(digits: Digits, count: int) -> Digits:
    if count > len(digits.labels):
        raise InputError(f"{count} images were asked for, but there are {len(digits.labels)}")
    return digits.take(np.random.RandomState(_SPLIT_SEED).choice(len(digits.labels), count, False))


def first_zero(digits: Digits) -> Digits:
    """The first image of the lowest class."""
    return digits.take(digits.labels.argmin(0, keepdims=True))


def split(mnist: Path, task: Task) -> tuple[Digits, Digits]:
    """Training and validation images, stratified by class unless a class has only one."""
    from sklearn.model_selection import train_test_split  # a second that evaluation need not pay

    pool = sample(load_digits(mnist, "train"), task.pool_images)
    training, validation = train_test_split(
        np.arange(len(pool.labels)),
        test_size=task.validation_images,
        random_state=_SPLIT_SEED,
        stratify=None if 1 in np.bincount(pool.labels) else pool.labels,
    )
    return pool.take(training), pool.take(validation)
