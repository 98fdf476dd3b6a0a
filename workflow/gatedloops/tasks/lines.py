"""The line task: is a horizontal line in the upper or the lower half of a noisy image?"""

import numpy as np
from numpy.typing import NDArray

SIDE, BACKGROUND = 10, 0.05


def draw_lines(
    count: int, rng: np.random.Generator
) -> tuple[NDArray[np.float64], NDArray[np.int64]]:
    """Intensities shaped (image, pixel), and balanced labels: 0 for the upper half.

    A thick line also covers the row above, so one in the lower half can touch the upper.
    """
    labels = np.arange(count) % 2
    row = (rng.integers(SIDE // 2, size=count) + labels * (SIDE // 2))[:, None, None]
    thick, shift = rng.integers(2, size=(count, 1, 1)), rng.integers(-1, 2, (count, 1, 1))
    y, x = np.ogrid[:SIDE, :SIDE]
    line = (row - thick <= y) & (y <= row) & (shift <= x) & (x < SIDE + shift)
    images = np.where(line, 1, BACKGROUND * rng.random((count, SIDE, SIDE)))
    return images.reshape(count, -1), labels
