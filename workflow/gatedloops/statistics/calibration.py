"""Simulations of the judge on times whose truth is known. Run it for the tables in the docs."""

from collections.abc import Callable, Iterator
from functools import cache

import numpy as np
from scipy import stats

from gatedloops.statistics import verdicts
from gatedloops.statistics.claims import Claim, Evidence
from gatedloops.statistics.effects import Effect, compare_arms, summarise_arm
from gatedloops.statistics.evidence import Finding
from gatedloops.statistics.intervals import Floats

TIMES = {
    "normal, 20 %": (stats.norm(1, 0.2),) * 2,
    "log-normal, 30 %": (stats.lognorm(0.294),) * 2,
    "gamma, 30 %": (stats.gamma(1 / 0.3**2),) * 2,
    "log-normal, 80 %": (stats.lognorm(0.703),) * 2,
    "exponential": (stats.expon(),) * 2,
    "log-normal, 45 % and 10 %": (stats.lognorm(0.429), stats.lognorm(0.1)),
}
"""The two arms' times when they are equally fast, named with their SD over their mean."""

Measure = Callable[[Floats, Floats, Floats, Floats], Effect]
MEASURES: dict[str, Measure] = {
    "rank_sum": compare_arms,
    "signed_rank": lambda *arms: compare_arms(*arms, method="signed_rank"),
    "paired_t": lambda *arms: compare_arms(*arms, method="paired_t"),
    "median": lambda a, b, done, _: summarise_arm(a, done, summary="median"),
    "mean": lambda a, b, done, _: summarise_arm(a, done),
}


@cache
def simulate(
    measure: str, times: str, n: int, ratio: float, censored: float, draws: int
) -> list[Effect]:
    """The first arm takes `ratio` times as long. One cap censors this share of its runs."""
    rng, (first, second) = np.random.default_rng(0), TIMES[times]
    a, b = ratio * first.rvs((draws, n), rng), second.rvs((draws, n), rng)
    cap = ratio * first.isf(censored)
    arms = np.minimum(a, cap), np.minimum(b, cap), a < cap, b < cap
    return [MEASURES[measure](*draw) for draw in zip(*arms, strict=True)]


def coverage(measure: str, times: str, n: int, censored: float, draws: int) -> float:
    """The percentage of intervals that hold the truth, at a ratio of 2."""
    truth = 2 * (getattr(TIMES[times][0], measure)() if measure in ("mean", "median") else 1)
    effects = simulate(measure, times, n, 2, censored, draws)
    return 100 * sum(effect.low <= truth <= effect.high for effect in effects) / draws


def reading(
    verdict: str,
    published: float | None,
    times: str,
    n: int,
    ratio: float,
    censored: float,
    draws: int,
) -> float:
    """The percentage of rank-sum comparisons that get this verdict."""
    claim = Claim(
        figure="simulated",
        statement="",
        kind="comparison",
        test="rank_sum",
        direction="greater",
        effect="ratio",
        published=published,
        evidence=Evidence(table="simulated/runs", measure="time", versus={"arm": "second"}),
    )
    effects = simulate("rank_sum", times, n, ratio, censored, draws)
    found = [verdicts.decide(claim, Finding(e, False), e.p, e.floor, "").verdict for e in effects]
    return 100 * found.count(verdict) / draws


def _rows(draws: int) -> Iterator[str]:
    """In Markdown: coverage, and then verdicts. A cell gives n = 5 and n = 20."""
    cases = [(times, 0.0) for times in TIMES]
    cases += [("log-normal, 30 %", 0.2), ("log-normal, 30 %", 0.5), ("exponential", 0.3)]

    def row(times: str, share: float, cells: list[list[float]]) -> str:
        pairs = " | ".join(f"{few:.1f}, {many:.1f}" for few, many in cells)
        return f"| {times} | {100 * share:.0f} % | {pairs} |"

    for times, share in cases:
        yield row(
            times, share, [[coverage(m, times, n, share, draws) for n in (5, 20)] for m in MEASURES]
        )
    yield ""
    asked = [("replicated", None, 1), ("replicated", 2, 1), ("not replicated", 2, 1)]
    asked += [("replicated", 2, 2)]
    for times, share in cases:
        cells = [
            [reading(verdict, size, times, n, ratio, share, draws) for n in (5, 20)]
            for verdict, size, ratio in asked
        ]
        yield row(times, share, cells)


if __name__ == "__main__":
    for line in _rows(1000):
        print(line, flush=True)
