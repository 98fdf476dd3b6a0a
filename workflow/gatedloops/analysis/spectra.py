"""The spectrum of a population's firing, and its peak."""

import numpy as np
from numpy.typing import NDArray
from scipy import signal

Floats = NDArray[np.float64]


def spectrum(activity: Floats, dt_ms: float) -> tuple[Floats, Floats]:
    """Frequencies in Hz and Welch's density, with one Hann window over the whole signal."""
    return signal.welch(activity - activity.mean(), fs=1000 / dt_ms, nperseg=len(activity))


def largest_peak(frequency: Floats, power: Floats, band_hz: tuple[float, float]) -> float:
    """The largest bin in the band, refined by a parabola. It may be a harmonic."""
    inside = np.flatnonzero((frequency >= band_hz[0]) & (frequency <= band_hz[1]))
    inside = inside[(inside > 0) & (inside < len(power) - 1)]
    if not power[inside].any():
        return np.nan
    top = inside[power[inside].argmax()]
    return float(frequency[top] + (frequency[1] - frequency[0]) * _vertex(power, top))


def fundamental(activity: Floats, dt_ms: float, band_hz: tuple[float, float]) -> float:
    """The rate of recurrence, from the autocorrelation of activity smoothed over 2 ms.

    The period is the first peak at least half as high as the highest in the band. A harmonic has
    no such peak, and later cycles do not come first.
    """
    window = signal.windows.gaussian(2 * round(8 / dt_ms) + 1, 2 / dt_ms)
    smooth = signal.convolve(activity - activity.mean(), window)
    correlation = signal.correlate(smooth, smooth)[len(smooth) - 1 :]
    lags = signal.find_peaks(correlation, height=0)[0]
    lags = lags[(1000 / (lags * dt_ms) >= band_hz[0]) & (1000 / (lags * dt_ms) <= band_hz[1])]
    if not len(lags):
        return np.nan
    first = lags[correlation[lags] >= correlation[lags].max() / 2][0]
    return float(1000 / ((first + _vertex(correlation, first)) * dt_ms))


def _vertex(values: Floats, index: int) -> float:
    """The offset, within half a bin, of the parabola through three neighbouring values."""
    before, at, after = values[index - 1 : index + 2]
    curvature = before - 2 * at + after
    return float(np.clip((before - after) / (2 * curvature), -0.5, 0.5)) if curvature else 0.0
