"""The jobs that make one table of many."""

import csv
import io
import json
import logging
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from gatedloops.errors import InputError
from gatedloops.files import write_text
from gatedloops.store import evidence
from gatedloops.store.calls import call
from gatedloops.store.cells import escaped
from gatedloops.store.checksums import read_record
from gatedloops.store.entries import RECORD

log = logging.getLogger(__name__)
Labelled = Iterable[tuple[str, dict[str, Any]]]


class Source(NamedTuple):
    """A finished run. `place` is its folder in the store, or its condition's file of evidence."""

    place: Path
    seed: int

    @property
    def is_evidence(self) -> bool:
        return self.place.name.endswith(evidence.SUFFIX)

    @property
    def record_file(self) -> str:
        return self._holding(RECORD)

    def record(self) -> dict[str, Any]:
        if self.is_evidence:
            return evidence.records(self.place)[str(self.seed)]
        return read_record(self.place)

    def file(self, table: str) -> str:
        return self._holding(f"{table}.csv")

    def _holding(self, name: str) -> str:
        """As text, since a plan has thousands of these and a `Path` is slow to make."""
        return str(self.place) if self.is_evidence else f"{self.place}/{name}"

    def text(self, table: str) -> str:
        try:
            if self.is_evidence:
                return evidence.tables(self.place)[str(self.seed)][table]
            return Path(self.file(table)).read_text(encoding="utf-8")
        except (KeyError, FileNotFoundError):
            raise InputError(f"{self.place} has no table {table} of seed {self.seed}") from None


def join(parts: list[Path], output: Path, columns: list[str]) -> None:
    """Stack tables. Cells are copied as they are."""
    write_text(output, _stack(((path.read_text(encoding="utf-8"), {}) for path in parts), columns))


class Stack(NamedTuple):
    """The table called `part` of each run, behind the run's labels and its seed.

    `summary` has a function that makes another table of that stack, its code and its settings.
    """

    runs: list[tuple[Source, dict[str, Any]]]
    part: str
    summary: tuple[str, str, dict[str, Any]] | None


def tabulate(stack: Stack, output: Path) -> None:
    write_text(output, stacked(stack))


def stacked(stack: Stack) -> str:
    """As the text of a CSV file."""
    runs, part, summary = stack
    text = _stack((run.text(part), labels | {"seed": run.seed}) for run, labels in runs)
    if len(found := machines_of(run for run, _ in runs)) > 1:
        log.warning("This table pools runs from different machines:")
        for machine in found:
            log.warning("  %d on %s", machine["runs"], describe(machine))
    if not summary:
        return text
    from gatedloops.store.tables import as_text, read_table  # a plain stack needs no pandas

    function, code, settings = summary
    return as_text(call(function, code, read_table(io.StringIO(text)), **settings))


def list_machines(studies: dict[str, list[Source]], output: Path) -> None:
    write_text(output, json.dumps({name: machines_of(runs) for name, runs in studies.items()}))


def machines_of(runs: Iterable[Source]) -> list[dict[str, Any]]:
    """Each distinct `cpu`, `gpu` and set of `versions`, with its number of `runs`."""
    counts: Counter[str] = Counter()
    for record in (run.record() for run in runs):
        counts[json.dumps([record.get(key) for key in ("cpu", "gpu", "versions")])] += 1
    return [
        dict(zip(("cpu", "gpu", "versions", "runs"), [*json.loads(machine), count], strict=True))
        for machine, count in counts.most_common()
    ]


def describe(machine: dict[str, Any]) -> str:
    """A record's hardware and libraries."""
    versions = (f"{name} {version}" for name, version in (machine.get("versions") or {}).items())
    hardware = [machine.get("cpu") or "an unrecorded CPU", machine.get("gpu")]
    return ", ".join([*filter(None, hardware), *versions])


def _stack(parts: Labelled, columns: list[str] | None = None) -> str:
    """With the csv module, which reads thousands of small tables far sooner than pandas."""
    tables = [(text, {escaped(k): escaped(v) for k, v in given.items()}) for text, given in parts]
    found = dict[str, None]()
    for text, labels in tables:
        found |= dict.fromkeys([*labels, *next(csv.reader(io.StringIO(text)), [])])
    stacked = io.StringIO()
    writer = csv.DictWriter(
        stacked, columns or list(found), extrasaction="ignore", lineterminator="\n"
    )
    writer.writeheader()
    for text, labels in tables:
        writer.writerows(labels | row for row in csv.DictReader(io.StringIO(text)))
    return stacked.getvalue()
