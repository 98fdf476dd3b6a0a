"""Whether the runs behind a claim follow the published protocol."""

from functools import cache

from gatedloops.pipeline import config
from gatedloops.pipeline.runs import Entries
from gatedloops.statistics.claims import Evidence
from gatedloops.studies.design import Scale, Table
from gatedloops.training.optimiser import Device

_PROTOCOLS: dict[Scale, str] = {"paper": "published", "laptop": "reduced"}


def protocol_of(evidence: Evidence, table: Table, entries: Entries) -> str:
    """Which shipped scale, if any, has all conditions behind a claim. Seeds do not count."""

    def conditions(of: Table | None) -> set[str]:
        runs = of.runs if of else []
        return {entries[run].condition for run in runs if evidence.covers(run.labels)}

    (study, name), used = evidence.table.split("/"), conditions(table)
    for scale, protocol in _PROTOCOLS.items():
        if used <= conditions(_shipped(study, scale, entries.general.device).get(name)):
            return protocol
    return "modified"


@cache
def _shipped(study: str, scale: Scale, device: Device) -> dict[str, Table]:
    return config.study(study, scale, {study: {"seeds": 1}}).tables(device)
