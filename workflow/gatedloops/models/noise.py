"""Standard normal noise: Box and Muller's transform of many xoshiro128++ streams, side by side.

Each operation is rounded as in IEEE 754 and none is fused, so every CPU gives the same bits.
"""

import math

import numpy as np
import torch
from numpy import float32, int32, uint32
from numpy.typing import NDArray
from torch import Tensor

from gatedloops.simd.jit import inline, kernel, stay_separate
from gatedloops.simd.lanes import Floats

_STREAMS = 128
_SIGN, _ROOT_HALF = uint32(2**31), float32(math.sqrt(0.5)).view(int32)

_ARTANH = tuple(float32(2 / (2 * k + 1)) for k in range(4))
_SINE = tuple(float32((-1) ** k / math.factorial(2 * k + 1)) for k in range(4))
_COSINE = tuple(float32((-1) ** k / math.factorial(2 * k)) for k in range(4))


class Noise:
    """A source of noise that depends only on `rng`, from which it draws once."""

    def __init__(self, rng: np.random.Generator) -> None:
        self.state = rng.integers(2**32, size=4 * _STREAMS, dtype=uint32)

    def draw(self, *shape: int) -> Tensor:
        """The next values, as float32 on the CPU. They reach 6.6 standard deviations."""
        memory, values = room_for_noise(*shape)
        fill(self.state, memory)
        return torch.from_numpy(values)


def room_for_noise(*shape: int) -> tuple[Floats, Floats]:
    """Memory for `fill`, and the part of it that has this shape."""
    size = math.prod(shape)
    memory = np.empty(size + -size % (2 * _STREAMS), float32)
    return memory, memory[:size].reshape(shape)


@inline
def _rotated(word: uint32, places: int) -> uint32:
    return uint32(word << uint32(places) | word >> uint32(32 - places))


@inline
def _next_word(state: NDArray[uint32], stream: int) -> uint32:
    """A step of xoshiro128++ (Blackman and Vigna 2021)."""
    a, b = state[stream], state[stream + _STREAMS]
    c, d = state[stream + 2 * _STREAMS], state[stream + 3 * _STREAMS]
    state[stream], state[stream + _STREAMS] = a ^ b ^ d, a ^ b ^ c
    state[stream + 2 * _STREAMS] = a ^ c ^ (b << uint32(9))
    state[stream + 3 * _STREAMS] = _rotated(uint32(b ^ d), 11)
    return uint32(_rotated(uint32(a + d), 7) + a)


@inline
def _series(terms: tuple[float32, ...], x: float32) -> float32:
    return (terms[0] + terms[1] * x) + (terms[2] + terms[3] * x) * (x * x)


@inline
def _radius(word: uint32) -> float32:
    """√(-ln u), for u = m 2ⁿ in (0, 1] and m near 1, where ln m = 2 artanh((m - 1) / (m + 1))."""
    u = (float32(int32(word >> uint32(1))) + float32(0.5)) * float32(2.0**-31)
    n = int32(float32(u).view(int32) - _ROOT_HALF) >> 23
    m = int32(float32(u).view(int32) - (n << 23)).view(float32)
    z = (float32(1) - m) / (float32(1) + m)
    return np.sqrt(z * _series(_ARTANH, z * z) - float32(int32(n)) * float32(math.log(2)))


@inline
def _signed(value: float32, word: uint32) -> float32:
    return uint32(float32(value).view(uint32) ^ (word & _SIGN)).view(float32)


@kernel
def fill(state: NDArray[uint32], values: Floats) -> None:
    """For φ within ±π/4, cos φ ± sin φ spans a quadrant, and two more bits choose which."""
    stay_separate()
    for first in range(0, len(values), 2 * _STREAMS):
        block = values[first : first + 2 * _STREAMS]
        for stream in range(_STREAMS):
            block[stream] = uint32(_next_word(state, stream)).view(float32)
        for stream in range(_STREAMS):
            block[stream + _STREAMS] = uint32(_next_word(state, stream)).view(float32)
        for stream in range(_STREAMS):
            block[stream] = _radius(float32(block[stream]).view(uint32))
        for stream in range(_STREAMS):
            radius, word = block[stream], float32(block[stream + _STREAMS]).view(uint32)
            angle = float32(int32(word << uint32(2))) * float32(math.pi / 2**33)
            sine, cosine = angle * _series(_SINE, angle * angle), _series(_COSINE, angle * angle)
            block[stream] = _signed(radius * (cosine + sine), word)
            block[stream + _STREAMS] = _signed(radius * (cosine - sine), uint32(word << uint32(1)))
