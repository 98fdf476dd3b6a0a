"""Sequences of vectors, of any lengths."""

from typing import NamedTuple, Self

import numpy as np
import torch
from numpy.typing import ArrayLike, NDArray
from torch import Tensor

from gatedloops.errors import InputError


class Sequences(NamedTuple):
    """A batch whose sequence b is `vectors[rows[starts[b]:starts[b + 1]]]`, so rows may repeat."""

    vectors: Tensor
    rows: NDArray[np.int64]
    starts: NDArray[np.int64]

    @classmethod
    def from_padded(cls, inputs: Tensor, lengths: ArrayLike | None = None) -> Self:
        """Take values shaped (step, trial, channel). Those past a trial's length are not read."""
        if not isinstance(inputs, Tensor) or inputs.ndim != 3:
            raise InputError("inputs must be a torch.Tensor shaped (step, trial, channel)")
        steps, trials, _ = inputs.shape
        counts = np.full(trials, steps) if lengths is None else np.asarray(lengths)
        if counts.shape != (trials,) or not np.isin(counts, range(steps + 1)).all():
            raise InputError(f"each of the {trials} trials needs a length from 0 to {steps}")
        vectors = inputs.transpose(0, 1)[torch.from_numpy(np.arange(steps) < counts[:, None])]
        return cls(vectors, np.arange(len(vectors)), np.append(0, counts.cumsum()).astype(np.int64))

    @property
    def lengths(self) -> NDArray[np.int64]:
        return np.diff(self.starts)

    def checked(self) -> "Sequences":
        """The same, with a copy of the indices that a kernel can trust."""
        rows, starts = np.asarray(self.rows), np.asarray(self.starts)
        whole = starts.dtype.kind in "iu" and (rows.dtype.kind in "iu" or not rows.size)
        if not whole or (rows.ndim, starts.ndim) != (1, 1):
            raise InputError("the rows and starts of sequences must be 1-D whole numbers")
        if len(starts) < 2:
            raise InputError("the batch of sequences is empty")
        rows, starts = rows.astype(np.int64), starts.astype(np.int64)
        inside = ((rows >= 0) & (rows < len(self.vectors))).all()
        rising = (starts[0], starts[-1]) == (0, len(rows)) and (starts[1:] >= starts[:-1]).all()
        if not (inside and rising):
            raise InputError("the rows and starts of the sequences do not fit their vectors")
        return Sequences(self.vectors, rows, starts)

    def take(self, chosen: NDArray[np.int64] | slice) -> "Sequences":
        """These sequences, with only the vectors that they use."""
        chosen = np.arange(len(self.starts) - 1)[chosen].reshape(-1)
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
        step = np.arange(self.lengths.max(initial=1))[:, None]
        live, places = step < self.lengths, np.minimum(self.starts[:-1] + step, len(self.rows))
        rows = np.where(live, np.append(self.rows, 0)[places], len(self.vectors))
        inputs = torch.cat([self.vectors, self.vectors.new_zeros(1, self.vectors.shape[1])])[rows]
        shares = live / np.maximum(self.lengths, 1) if pooled else step == self.lengths - 1
        return inputs, torch.from_numpy(shares[..., None]).to(inputs)
