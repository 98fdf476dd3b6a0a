"""`gatedloops verify`: make a sample of the evidence's runs again, and compare."""

import io
import random
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import chdir
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats

from gatedloops.data.fetch import fetch
from gatedloops.errors import InputError
from gatedloops.pipeline import config
from gatedloops.pipeline.plan import Plan
from gatedloops.pipeline.runs import with_ancestors
from gatedloops.store import evidence
from gatedloops.store.checksums import read_record
from gatedloops.store.entries import STORE
from gatedloops.store.produce import produce
from gatedloops.store.revisions import study_of
from gatedloops.store.tables import read_table
from gatedloops.studies.design import Run

MINUTES, LEVEL = 5, 0.999
_ARITHMETIC = ("torch", "numba", "numpy", "scipy")
Texts = Mapping[str, str]


def verify(
    study: str | None = None, minutes: float | None = None, changes: Mapping[str, Any] | None = None
) -> bool:
    """Whether every run of the sample agrees. Without `minutes`, a named study gets one."""
    plan = Plan(config.load({**(changes or {}), "evidence": "reference"}))
    if not plan.studies or study not in (None, *plan.studies):
        raise InputError(f"The evidence holds these studies: {', '.join(plan.studies) or 'none'}")
    tables = [t for name, t in plan.tables.items() if study in (None, name.partition("/")[0])]
    runs = list({plan.entries[run].name: run for t in tables for run in t.runs}.values())
    cheapest = min(_seconds(plan, run, {}) for run in runs) if study else 0
    budget = 60 * minutes if minutes else max(60 * MINUTES, 1.2 * cheapest)
    sample = _sample(plan, runs, budget)
    for left in sorted(
        {study_of(r.function) for r in runs} - {study_of(r.function) for r in sample}
    ):
        print(f"{left}: no run fits in {budget / 60:.3g} minutes. Try: gatedloops verify {left}")
    cost = sum(_record(plan, run)["cpu_seconds"] for run in sample) / 60
    print(f"Making {len(sample)} runs again, which took {cost:.1f} core-minutes.", flush=True)
    general, names = plan.general, {name for run in sample for name in plan.entries[run].datasets}
    data = {n: fetch(n, general.datasets[n], general.data_folder).absolute() for n in names}
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        agreed = [_check(plan, run, data) for run in sample]
    print(f"{sum(agreed)} of {len(agreed)} runs agree with the evidence.")
    return bool(agreed) and all(agreed)


def compare(new: Texts, shipped: Mapping[str, Texts], seed: int, exact: bool) -> tuple[bool, str]:
    """Whether a run's tables agree with those shipped for each seed, and by which test."""
    if new == shipped[str(seed)]:
        return True, "identical"
    if exact:
        return False, "DIFFERS, although the code, CPU type and libraries are the recorded ones"
    if len(shipped) < 2:
        return True, "not compared: other arithmetic, and one seed has no spread"
    means = pd.DataFrame(map(_means, shipped.values()))
    n, ours = len(means), _means(new).reindex(means.columns)
    reach = stats.t.ppf((1 + LEVEL) / 2, n - 1) * means.std() * np.sqrt(1 + 1 / n)
    fits = (ours - means.mean()).abs() <= reach + 1e-6 * means.mean().abs()
    if outside := list(means.columns[~fits & means.notna().all()]):
        return False, f"DIFFERS: {outside[0]} is outside the spread over {n} seeds"
    return True, f"within the spread over {n} seeds, on other arithmetic"


def _means(tables: Texts) -> pd.Series:
    read = {name: read_table(io.StringIO(text)) for name, text in tables.items()}
    means = {name: table.mean(numeric_only=True) for name, table in read.items()}
    return pd.Series({f"{name}.{k}": v for name, row in means.items() for k, v in row.items()})


def _record(plan: Plan, run: Run) -> dict[str, Any]:
    return evidence.records(evidence.file_of(plan.entries[run].condition))[str(run.seed)]


def _seconds(plan: Plan, run: Run, made: Mapping[str, Run]) -> float:
    """Of the run, and of those of its ancestors that are not yet made."""
    new = {plan.entries[each].name: each for each in with_ancestors([run])}
    return sum(_record(plan, new[name])["cpu_seconds"] for name in new.keys() - made.keys())


def _sample(plan: Plan, runs: list[Run], seconds: float) -> list[Run]:
    """At random: a run of each study, and then each computation in turn. Parents come first.

    Runs that cost more than a study's share come last, so that one cannot crowd out the rest.
    """
    studies = {study_of(run.function) for run in runs}
    rank = {run: max(_seconds(plan, run, {}), seconds / len(studies)) for run in runs}
    order = sorted(_in_turn(random.sample(runs, len(runs))), key=rank.__getitem__)
    firsts = {study_of(run.function): run for run in reversed(order)}.values()
    chosen: dict[str, Run] = {}
    for run in [*sorted(firsts, key=rank.__getitem__), *order]:
        if (cost := _seconds(plan, run, chosen)) <= seconds:
            seconds -= cost
            chosen |= {plan.entries[each].name: each for each in with_ancestors([run])}
    return list(chosen.values())


def _in_turn(runs: list[Run]) -> Iterator[Run]:
    turns = pd.Series([run.function for run in runs]).pipe(lambda s: s.groupby(s).cumcount())
    return (runs[index] for index in turns.sort_values(kind="stable").index)


def _check(plan: Plan, run: Run, data: dict[str, Any]) -> bool:
    entry = plan.entries[run]
    produce([[entry]], [run.function] * run.joint, data)
    exact = all(
        _arithmetic(_record(plan, each))
        == _arithmetic(read_record(STORE / plan.entries[each].name))
        for each in with_ancestors([run])
    )
    new = evidence.tables_to_ship(STORE / entry.name, run.unshipped)
    agrees, how = compare(new, evidence.tables(evidence.file_of(entry.condition)), run.seed, exact)
    labels = (f"{key}={value}" for key, value in {**run.labels, "seed": run.seed}.items())
    print(entry.condition, run.function.partition(":")[2], *labels, "-", how, flush=True)
    return agrees


def _arithmetic(record: Mapping[str, Any]) -> list[Any]:
    """Any edit counts: one that keeps brief runs to the last bit can still change a long one."""
    versions = [record["versions"].get(library) for library in _ARITHMETIC]
    return [record.get("cpu"), record.get("gpu"), record["code"], *versions]
