"""The job that trains or evaluates: it makes whichever of its runs are not yet stored."""

import json
import logging
import math
import resource
import sys
import time
from pathlib import Path

from gatedloops.files import write_text
from gatedloops.project import provenance
from gatedloops.store.calls import call
from gatedloops.store.entries import FORMAT, RECORD, Entry
from gatedloops.store.machine import hardware
from gatedloops.store.tables import write_table
from gatedloops.store.workspace import Tables, Workspace

log = logging.getLogger(__name__)
_REPORT_SECONDS = 10
_RSS_PER_MB = 1e6 if sys.platform == "darwin" else 1e3


def produce(groups: list[list[Entry]], joint: list[str], datasets: dict[str, Path]) -> None:
    """A group has one run, or seeds of one condition for one of the `joint` functions."""
    reported = -math.inf
    for number, group in enumerate(groups, 1):
        if not (entries := [entry for entry in group if not entry.folder.exists()]):
            continue
        first, started = entries[0], time.process_time()
        if time.monotonic() - reported > _REPORT_SECONDS:
            log.info("run %d of %d: %s", number, len(groups), first.folder)
            reported = time.monotonic()
        runs = [_open(entry, datasets) for entry in entries]
        if first.function in joint:
            results = call(first.function, first.code, runs, **first.settings)
        else:
            results = [call(first.function, first.code, runs[0], **first.settings)]
        seconds = (time.process_time() - started) / len(entries)
        for entry, run, tables in zip(entries, runs, results, strict=True):
            _store(entry, run.folder, tables, seconds)


def _open(entry: Entry, datasets: dict[str, Path]) -> Workspace:
    partial = entry.folder.with_suffix(".partial")
    partial.mkdir(parents=True, exist_ok=True)
    return Workspace(entry.seed, partial, entry.parent_folders(), datasets)


def _store(entry: Entry, partial: Path, tables: Tables, seconds: float) -> None:
    for name, table in tables.items():
        write_table(table, partial / f"{name}.csv")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / _RSS_PER_MB
    cost = {"cpu_seconds": round(seconds, 2), "peak_mb": round(peak)}
    record = {"format": FORMAT, **entry.model_dump(), **provenance(), **hardware(), **cost}
    write_text(partial / RECORD, json.dumps(record, indent=1))
    partial.rename(entry.folder)
    for scratch in entry.folder.glob(".*"):
        scratch.unlink()
