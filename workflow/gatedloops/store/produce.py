"""The job that trains or evaluates: it makes whichever of its runs are not yet stored."""

import json
import logging
import math
import time
from pathlib import Path

from gatedloops.files import write_text
from gatedloops.project import provenance
from gatedloops.store.calls import call
from gatedloops.store.entries import FORMAT, RECORD, Entry
from gatedloops.store.tables import write_table
from gatedloops.store.workspace import Workspace

log = logging.getLogger(__name__)
_REPORT_SECONDS = 10


def produce(entries: list[Entry], datasets: dict[str, Path]) -> None:
    reported = -math.inf
    for number, entry in enumerate(entries, 1):
        if entry.folder.exists():
            continue
        if time.monotonic() - reported > _REPORT_SECONDS:
            log.info("run %d of %d: %s", number, len(entries), entry.folder)
            reported = time.monotonic()
        _produce(entry, datasets)


def _produce(entry: Entry, datasets: dict[str, Path]) -> None:
    partial = entry.folder.with_suffix(".partial")
    partial.mkdir(parents=True, exist_ok=True)
    workspace = Workspace(entry.seed, partial, entry.parent_folders(), datasets)
    started = time.process_time()
    tables = call(entry.function, entry.code, workspace, **entry.settings)
    for name, table in tables.items():
        write_table(table, partial / f"{name}.csv")
    cost = {"cpu_seconds": round(time.process_time() - started, 2)}
    record = {"format": FORMAT, **entry.model_dump(), **provenance(), **cost}
    write_text(partial / RECORD, json.dumps(record, indent=1))
    partial.rename(entry.folder)
    for scratch in entry.folder.glob(".*"):
        scratch.unlink()
