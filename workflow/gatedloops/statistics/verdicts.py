"""From an effect to a verdict and its reason. docs/verdicts.md gives the same rules as a table."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from gatedloops.statistics.claims import Claim
from gatedloops.statistics.effects import Effect
from gatedloops.statistics.evidence import Finding
from gatedloops.statistics.intervals import ALPHA

SMALLEST_RATIO, SMALLEST_POINTS, SMALLEST_SDS = 1.25, 1.0, 0.8
SMALLEST_PERCENT_OF_SEEDS = 10.0

_OTHER_PROTOCOL = "only the published protocol can test the published size"


class Verdict(NamedTuple):
    verdict: str
    reason: str


def decide(claim: Claim, finding: Finding, q: float, least_q: float, protocol: str) -> Verdict:
    """`least_q` is the best q that the sample sizes of the claim's family could have given."""
    effect, compared = finding.effect, claim.kind == "comparison"
    undecided = "underpowered" if compared else "inconclusive"
    sized = protocol == "published" or not claim.size_needs_protocol
    if finding.mostly_lost:
        return Verdict(undecided, f"Most seeds were lost ({effect.n_lost}; {effect.n} left).")
    if effect.n < 2:
        return Verdict(undecided, "One seed gives no interval.")
    if math.isnan(effect.value):
        return Verdict("inconclusive", f"These values have no {effect.estimand}.")
    if compared:
        return _on_comparison(claim, effect, q, least_q, sized)
    if claim.kind == "occurrence":
        return _on_occurrence(claim, effect)
    if not sized:
        return Verdict("inconclusive", f"{_OTHER_PROTOCOL.capitalize()}.")
    return _on_margin(claim, effect)


def controlled(claim: Claim, found: Verdict, passed: Mapping[str, bool]) -> Verdict:
    """Finding too little, or no difference, counts only if the claim's controls have passed."""
    faults = [
        f"{name} {'failed' if name in passed else 'is missing'}"
        for name in claim.controls
        if not passed.get(name)
    ]
    if not faults:
        return found
    controls = f"The positive control {', and '.join(faults)}"
    absence = found.verdict == "replicated" and claim.kind == "no_difference"
    if absence or found.verdict in ("not replicated", "weaker"):
        return Verdict("inconclusive", f"{controls}, so this decides nothing. {found.reason}")
    return Verdict(found.verdict, f"{found.reason} {controls}.")


def smallest_effect(claim: Claim, effect: Effect) -> float:
    """The least effect of interest, on the claimed side of none."""
    size = claim.smallest_effect
    if claim.kind == "occurrence":
        return float(size or SMALLEST_PERCENT_OF_SEEDS)
    if claim.effect == "ratio":
        return float(size or SMALLEST_RATIO) ** claim.sign
    if size and size != "sd":
        return claim.sign * size
    if claim.test == "spearman":
        return claim.sign * SMALLEST_SDS / math.hypot(SMALLEST_SDS, 2)  # Cohen's d as r
    if claim.unit == "points" and not size:
        return claim.sign * SMALLEST_POINTS
    return claim.sign * SMALLEST_SDS * effect.sd


def _on_occurrence(claim: Claim, effect: Effect) -> Verdict:
    """For something that the source shows in some of its networks."""
    interval, least = _interval(effect), smallest_effect(claim, effect)
    goal = f"the smallest share of interest ({least:g} %)"
    if effect.high < least:
        return Verdict("not replicated", f"{interval} falls short of {goal}.")
    if effect.value:
        return Verdict("replicated", f"{interval} lies above 0, and reaches {goal}.")
    return Verdict("inconclusive", f"No seed showed it. {interval} still reaches {goal}.")


def _on_margin(claim: Claim, effect: Effect) -> Verdict:
    """For a value, or for a claim of no difference."""
    assert claim.tolerance is not None
    least, most = (float(f"{claim.centre + side * claim.tolerance:.12g}") for side in (-1, 1))
    interval, margin = _interval(effect), f"the margin ({least:.4g} to {most:.4g})"
    if _finite(claim, effect.low) and least <= effect.low and effect.high <= most:
        return Verdict("replicated", f"{interval} lies within {margin}.")
    below, above = effect.high < least, effect.low > most
    if (below and _finite(claim, effect.high)) or (above and _finite(claim, effect.low)):
        return Verdict("not replicated", f"{interval} lies outside {margin}.")
    return Verdict("inconclusive", f"{interval} lies partly outside {margin}.")


def _on_comparison(claim: Claim, effect: Effect, q: float, least_q: float, sized: bool) -> Verdict:
    if least_q >= ALPHA:
        return Verdict("underpowered", f"With n = {effect.n}, q could not fall below {ALPHA}.")
    sign, interval = claim.sign, _interval(effect)
    near, far = (effect.low, effect.high)[::sign]
    size = smallest_effect(claim, effect) if claim.published is None else claim.published
    name = "smallest effect of interest" if claim.published is None else "published size"
    goal = f"the {name} ({size:.3g})"

    def short_of(mark: float) -> bool:
        return _finite(claim, far) and sign * far < sign * mark

    if q < ALPHA and short_of(claim.null):
        return Verdict("not replicated", f"{interval} lies in the other direction (q = {q:.2g}).")
    shown = q < ALPHA and _finite(claim, near) and sign * near > sign * claim.null
    effective = f"{interval} shows an effect (q = {q:.2g})"
    if sized and short_of(size):
        if shown and claim.published is not None:
            return Verdict("weaker", f"{effective}, but falls short of {goal}.")
        return Verdict("not replicated", f"{interval} falls short of {goal}.")
    if not shown:
        return _undecided(claim, effect, q)
    if sign * effect.reach[sign > 0] >= sign * size:
        return Verdict("replicated", f"{effective} and reaches {goal}.")
    why = f"is not sure to reach {goal}" if sized else _OTHER_PROTOCOL
    return Verdict("inconclusive", f"{effective}, but {why}.")


def _undecided(claim: Claim, effect: Effect, q: float) -> Verdict:
    interval = _interval(effect)
    if not (_finite(claim, effect.low) or _finite(claim, effect.high)):
        return Verdict("underpowered", f"{interval} has no finite end.")
    if effect.p < ALPHA <= q:
        why = f"but not after correction for its family of tests (q = {q:.2g})"
        return Verdict("inconclusive", f"{interval} shows a difference, {why}.")
    return Verdict("inconclusive", f"{interval} neither shows the effect nor rules it out.")


def _finite(claim: Claim, limit: float) -> bool:
    """A ratio of 0 bounds as little as one of infinity."""
    return math.isfinite(limit) and (limit > 0 or claim.effect != "ratio")


def _interval(effect: Effect) -> str:
    ends = f"{effect.low:.4g} to {effect.high:.4g}".replace("inf", "∞")
    counts = {"censored": effect.n_censored, "lost": effect.n_lost}
    notes = "".join(f"; {count} {name}" for name, count in counts.items() if count)
    return f"The interval ({ends}{notes})"
