"""The spectrum and the rhythm of a population's firing.

Activity is shaped (step,), or (trial, step) to pool several trials.
"""

import numpy as np
from numpy.typing import NDArray
from scipy import fft, signal

from gatedloops.analysis.bins import within

Floats = NDArray[np.float64]


def spectrum(activity: Floats, dt_ms: float) -> tuple[Floats, Floats]:
    """Frequencies in Hz and Welch's density, with one Hann window over the whole signal."""
    trials = np.atleast_2d(activity).astype(float)
    frequency, power = signal.welch(trials, fs=1000 / dt_ms, nperseg=trials.shape[1])
    return frequency, power.mean(0)


def largest_peak(frequency: Floats, power: Floats, band_hz: tuple[float, float]) -> float:
    """The largest bin in the band, refined by a parabola. It may be a harmonic."""
    inside = np.flatnonzero(within(frequency, *band_hz))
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
    correlation = _correlation(activity - activity.mean(-1, keepdims=True), dt_ms, 2)
    lags = signal.find_peaks(correlation, height=0)[0]
    lags = lags[within(1000 / (lags * dt_ms), *band_hz)]
    if not len(lags):
        return np.nan
    first = lags[correlation[lags] >= correlation[lags].max() / 2][0]
    return float(1000 / ((first + _vertex(correlation, first)) * dt_ms))


def rhythmicity(activity: Floats, dt_ms: float, frequency_hz: float) -> float:
    """(peak - trough) / (peak + trough) of the autocorrelation, smoothed over 1 ms.

    The peak is one period away, and the trough the least value before it. It is 1 if the
    population falls silent between volleys, and 0 without a frequency.
    """
    steps = activity.shape[-1]
    if not 1 <= (period := 1000 / (frequency_hz * dt_ms)) <= steps - 1:
        return 0.0
    lags = np.arange(round(period) + 1)
    correlation = _correlation(activity, dt_ms, 1)[lags].clip(0) / (steps - lags)
    peak, trough = correlation[-1], correlation.min()
    return float((peak - trough) / (peak + trough)) if peak else 0.0


def _correlation(activity: Floats, dt_ms: float, smoothing_ms: float) -> Floats:
    """By lag from 0, after smoothing with a Gaussian of that SD."""
    window = signal.windows.gaussian(2 * round(4 * smoothing_ms / dt_ms) + 1, smoothing_ms / dt_ms)
    length = activity.shape[-1] + len(window) - 1
    size = fft.next_fast_len(2 * length, real=True)
    power = (np.abs(fft.rfft(np.atleast_2d(activity), size)) ** 2).sum(0)
    return fft.irfft(power * np.abs(fft.rfft(window, size)) ** 2, size)[:length]


def _vertex(values: Floats, index: int) -> float:
    """The offset, within half a bin, of the parabola through three neighbouring values."""
    before, at, after = values[index - 1 : index + 2]
    curvature = before - 2 * at + after
    return float(np.clip((before - after) / (2 * curvature), -0.5, 0.5)) if curvature else 0.0
