"""The IDX format, in which MNIST and its relatives come."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

_TYPES = {8: "u1", 9: "i1", 11: ">i2", 12: ">i4", 13: ">f4", 14: ">f8"}


def parse(content: bytes) -> NDArray[Any]:
    if len(content) < 8 or content[:2] != b"\0\0" or content[2] not in _TYPES:
        raise ValueError("it is not in the IDX format")
    shape = np.frombuffer(content, ">u4", content[3], offset=4).tolist()
    values = np.frombuffer(content, _TYPES[content[2]], offset=4 + 4 * len(shape))
    if values.size != np.prod(shape, dtype=float):
        raise ValueError(f"its header gives the shape {shape}, but it has {values.size:,} values")
    return values.reshape(shape)
