"""A torch generator for noise, since torch draws it more quickly than NumPy."""

import numpy as np
import torch


def generator_from(rng: np.random.Generator) -> torch.Generator:
    return torch.Generator().manual_seed(int(rng.integers(2**63)))
