"""From an estimate to a verdict. docs/verdicts.md gives the same rules as a table."""

from gatedloops.statistics.claims import Claim
from gatedloops.statistics.intervals import Estimate

ALPHA = 0.05


def on_margin(claim: Claim, estimate: Estimate) -> str:
    """For a value, or for a claim of no difference."""
    assert claim.tolerance is not None
    least, most = claim.centre - claim.tolerance, claim.centre + claim.tolerance
    required = [estimate.value] if claim.kind == "value" else [estimate.low, estimate.high]
    if all(least <= value <= most for value in required):
        return "replicated"
    return "not replicated" if estimate.high < least or estimate.low > most else "inconclusive"


def on_comparison(
    claim: Claim, estimate: Estimate, sign: int, q: float, least_q: float, mostly_censored: bool
) -> str:
    """`sign` is the test's direction, and `least_q` the best that this n could have given."""
    if least_q >= ALPHA or mostly_censored:
        return "underpowered"
    expected = 1 if claim.direction == "greater" else -1
    reach = estimate.high if expected > 0 else estimate.low
    falls_short = claim.published is not None and expected * reach < expected * claim.published
    if q < ALPHA and sign == expected:
        return "weaker" if falls_short else "replicated"
    return "not replicated" if q < ALPHA or falls_short else "inconclusive"
