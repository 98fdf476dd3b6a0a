"""Random streams that depend only on a seed and on what they are for."""

import zlib

import numpy as np


def stream(seed: int, purpose: str, *indices: int) -> np.random.Generator:
    """An independent generator for each (seed, purpose, indices), such as (42, "order", epoch)."""
    key = (zlib.crc32(purpose.encode()), *indices)
    return np.random.default_rng(np.random.SeedSequence(seed, spawn_key=key))
