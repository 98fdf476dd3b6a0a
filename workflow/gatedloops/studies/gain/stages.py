"""The names of the study's arms and stages."""

GATED = "multiplicative"
COUPLINGS = ("vanilla", "additive", GATED)
PUBLISHED_RATE, SEARCH, TUNED = "published rate", "search", "tuned"
AS_PUBLISHED, MATCHED = "as published", "matched gain"
ALL_TASKS = "all"

SMALLEST_RATIO, SMALLEST_POINTS = 1.25, 1
"""The smallest effects of interest."""


def tunings(factor: float | None) -> dict[str, tuple[float, float]]:
    """Multiples of an arm's best gain and learning rate."""
    if factor is None:
        return {TUNED: (1, 1)}
    return {
        TUNED: (1, 1),
        "gain too low": (1 / factor, 1),
        "gain too high": (factor, 1),
        "rate too low": (1, 1 / factor),
        "rate too high": (1, factor),
    }
