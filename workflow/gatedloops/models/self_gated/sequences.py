"""Sequences of vectors, of any lengths."""

from typing import NamedTuple, Self

import numpy as np
import torch
from numpy.typing import ArrayLike, NDArray
from torch import Tensor


class Sequences(NamedTuple):
    """Sequence b is `vectors[rows[starts[b]:starts[b + 1]]]`, so a repeated word is stored once."""

    vectors: Tensor
    rows: NDArray[np.int64]
    starts: NDArray[np.int64]

    @classmethod
    def from_padded(cls, inputs: Tensor, lengths: ArrayLike | None = None) -> Self:
        """From values shaped (step, trial, channel). Those past a trial's length are not read."""
        steps, trials, _ = inputs.shape
        counts = np.full(trials, steps) if lengths is None else np.asarray(lengths)
        if counts.shape != (trials,) or not np.isin(counts, range(steps + 1)).all():
            raise ValueError(f"each of the {trials} trials needs a length from 0 to {steps}")
        vectors = inputs.transpose(0, 1)[torch.from_numpy(np.arange(steps) < counts[:, None])]
        return cls(vectors, np.arange(len(vectors)), np.append(0, counts.cumsum()).astype(np.int64))

    @property
    def lengths(self) -> NDArray[np.int64]:
        return np.diff(self.starts)

    def take(self, chosen: NDArray[np.int64]) -> "Sequences":
        """With only the vectors that they use."""
        lengths = self.starts[chosen + 1] - self.starts[chosen]
        starts = np.append(0, lengths.cumsum())
        rows = self.rows[
            np.repeat(self.starts[chosen] - starts[:-1], lengths) + np.arange(starts[-1])
        ]
        used = np.zeros(len(self.vectors), bool)
        used[rows] = True
        kept = torch.from_numpy(np.flatnonzero(used)).to(self.vectors.device)
        return Sequences(
            self.vectors.index_select(0, kept), used.cumsum(dtype=np.int64)[rows] - 1, starts
        )

    def padded(self, pooled: bool) -> tuple[Tensor, Tensor]:
        """The inputs, shaped (step, trial, channel), and each step's share in a trial's result."""
        step = np.arange(max(1, self.lengths.max()))[:, None]
        live, places = step < self.lengths, np.minimum(self.starts[:-1] + step, len(self.rows))
        rows = np.where(live, np.append(self.rows, 0)[places], len(self.vectors))
        inputs = torch.cat([self.vectors, self.vectors.new_zeros(1, self.vectors.shape[1])])[rows]
        shares = live / np.maximum(self.lengths, 1) if pooled else step == self.lengths - 1
        return inputs, torch.from_numpy(shares[..., None]).to(inputs)
