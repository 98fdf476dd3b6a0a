"""The job that trains or evaluates: it makes whichever of its runs the store lacks."""

import json
import logging
import math
import resource
import sys
import time
import uuid
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from gatedloops.errors import InputError
from gatedloops.files import write_text
from gatedloops.project import provenance
from gatedloops.store.calls import call
from gatedloops.store.checksums import Checksums, damage, seal
from gatedloops.store.entries import FORMAT, RECORD, STORE, Entry
from gatedloops.store.holds import holding, share_store
from gatedloops.store.machine import hardware
from gatedloops.store.shelf import Shelf
from gatedloops.store.tables import write_table
from gatedloops.store.workspace import Tables, Workspace

log = logging.getLogger(__name__)
_REPORT_SECONDS = 10
_RSS_PER_MB = 1e6 if sys.platform == "darwin" else 1e3


def produce(groups: list[list[Entry]], joint: list[str], datasets: dict[str, Path]) -> None:
    """A group has one run, or seeds of one condition for one of the `joint` functions."""
    share_store()
    shelf, reported = Shelf(), -math.inf
    for number, group in enumerate(groups, 1):
        with ExitStack() as holds:
            for entry in group:
                holds.enter_context(holding(entry.name))
            if not (entries := [entry for entry in group if not shelf.find(entry.name)]):
                continue
            if time.monotonic() - reported > _REPORT_SECONDS:
                log.info("run %d of %d: %s", number, len(groups), STORE / entries[0].name)
                reported = time.monotonic()
            runs = [_open(entry, shelf, datasets) for entry in entries]
            _make(entries, runs, entries[0].function in joint)


def _open(entry: Entry, shelf: Shelf, datasets: dict[str, Path]) -> Workspace:
    parents = {}
    for role, name in entry.parent_names().items():
        if not (parent := shelf.find(name)):
            raise InputError(f"{STORE / name} is missing or damaged; run the same command again")
        parents[role] = parent
    folder = STORE / entry.name
    if folder.exists():
        aside = folder.with_suffix(f".{uuid.uuid4().hex[:6]}-damaged")
        log.warning("%s is damaged, so its run moves to %s", damage(folder, Checksums()), aside)
        folder.rename(aside)
    partial = folder.with_suffix(".partial")
    partial.mkdir(parents=True, exist_ok=True)
    return Workspace(entry.seed, partial, parents, datasets)


def _make(entries: Sequence[Entry], runs: Sequence[Workspace], joint: bool) -> None:
    first, started = entries[0], time.process_time()
    results = call(first.function, first.code, runs if joint else runs[0], **first.settings)
    seconds = (time.process_time() - started) / len(entries)
    for entry, run, tables in zip(entries, runs, results if joint else [results], strict=True):
        _store(entry, run.folder, tables, seconds)


def _store(entry: Entry, partial: Path, tables: Tables, seconds: float) -> None:
    for name, table in tables.items():
        write_table(table, partial / f"{name}.csv")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / _RSS_PER_MB
    cost = {"cpu_seconds": round(seconds, 2), "peak_mb": round(peak)}
    record = {"format": FORMAT, **entry.model_dump(), **provenance(), **hardware(), **cost}
    write_text(partial / RECORD, json.dumps(record, indent=1))
    seal(partial)
    for scratch in partial.rename(STORE / entry.name).glob(".*"):
        scratch.unlink()
