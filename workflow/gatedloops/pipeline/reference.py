"""What the shipped evidence holds of the reference run, and what may be added to it."""

import re
import subprocess
from collections.abc import Iterable

from gatedloops.errors import InputError
from gatedloops.pipeline.runs import Entries, with_ancestors
from gatedloops.project import ROOT
from gatedloops.store import evidence
from gatedloops.store.revisions import is_edited
from gatedloops.studies.design import Run

PROTOCOL = "docs/protocol.md"


def lacking(runs: Iterable[Run], entries: Entries) -> Iterable[Run]:
    """Those of the runs and their ancestors that are not in the evidence."""
    for run in with_ancestors(runs):
        if str(run.seed) not in evidence.records(evidence.file_of(entries[run].condition)):
            yield run


def studies_with_protocol() -> list[str]:
    """Those with an entry, headed by their name as code, in the last commit."""
    command = ["git", "show", f"HEAD:./{PROTOCOL}"]
    shown = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")
    if shown.returncode:
        raise InputError(f"Adding to the evidence needs a clone in which {PROTOCOL} is committed")
    return re.findall(r"^## `(\w+)`", shown.stdout, re.MULTILINE)


def require_locked(runs: Iterable[Run]) -> None:
    for function in {run.function for run in runs}:
        if is_edited(function):
            raise InputError(f"The code behind {function} is not locked; run `make lock` first")


def report(studies: list[str], used: list[str]) -> None:
    """The job that ends `make reference`. `used` has the conditions of these settings."""
    files = set(evidence.EVIDENCE.glob(f"*/*{evidence.SUFFIX}"))
    megabytes = sum(path.stat().st_size for path in files) / 1e6
    print(f"The evidence ({megabytes:.1f} MB) holds every run of {', '.join(studies)}.")
    for path in sorted(files - set(map(evidence.file_of, used))):
        print(f"These settings do not use {path}")
