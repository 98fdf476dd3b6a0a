"""Whether the numbers behind a claim follow a protocol that ships with the project."""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Any

from pydantic_core import to_jsonable_python

from gatedloops.pipeline import config
from gatedloops.pipeline.runs import Entries, with_ancestors
from gatedloops.statistics.claims import Claim, Evidence, PositiveControl
from gatedloops.store.digests import digest
from gatedloops.store.revisions import is_edited
from gatedloops.studies.design import Run, Scale, Table
from gatedloops.training.optimiser import Device

_PROTOCOLS: dict[Scale, str] = {"paper": "published", "laptop": "reduced"}
_WORDING = {"statement", "unit", "figure", "fidelity_note", "shows"}


def protocol_of(name: str, claim: Claim, table: Table, entries: Entries, device: Device) -> str:
    """Which shipped scale, if any, gives a claim these very runs and this way of summing them up.

    The number of seeds does not count.
    """
    assert claim.evidence
    runs = with_ancestors(_covered(claim.evidence, table))
    shipped, shipped_entries = _shipped()
    as_shipped = shipped.claims.get(name, claim).model_dump(exclude=_WORDING)
    if claim.model_dump(exclude=_WORDING) != as_shipped:
        return "modified"
    if any(map(is_edited, {run.function for run in runs})):
        return "modified"
    study, _, key = claim.evidence.table.partition("/")
    used = _basis(claim.evidence, table, entries)
    for scale, protocol in _PROTOCOLS.items():
        theirs = _tables(study, scale, device).get(key)
        if theirs and used == _basis(claim.evidence, theirs, shipped_entries):
            return protocol
    return "modified"


def has_shipped_controls(claim: Claim, controls: Mapping[str, PositiveControl]) -> bool:
    """False if the user has changed a shipped control that the claim names."""
    shipped = _shipped()[0].positive_controls
    return all(
        shipped[name].model_dump(exclude=_WORDING) == controls[name].model_dump(exclude=_WORDING)
        for name in claim.controls
        if name in shipped
    )


def _basis(evidence: Evidence, table: Table, entries: Entries) -> tuple[Any, ...]:
    """The first seed of each condition under its labels, and what is then made of their tables."""
    conditions = {digest([entries[r].name, dict(r.labels)]) for r in _covered(evidence, table)}
    return conditions, table.part, table.summary, to_jsonable_python(table.settings)


def _covered(evidence: Evidence, table: Table) -> list[Run]:
    return [run for run in _first_runs(table) if evidence.covers(run.labels)]


@lru_cache(64)
def _first_runs(table: Table) -> list[Run]:
    """For each set of labels, the runs of its first seed."""
    first: dict[str, int] = {}
    for run in sorted(table.runs, key=lambda run: run.seed):
        first.setdefault(repr(run.labels), run.seed)
    return [run for run in table.runs if run.seed == first[repr(run.labels)]]


@cache
def _shipped() -> tuple[config.General, Entries]:
    shipped, _ = config.general_settings()
    return shipped, Entries(shipped.datasets)


@cache
def _tables(study: str, scale: Scale, device: Device) -> dict[str, Table]:
    return config.study(study, scale, {study: {"seeds": 1}}).tables(device)
