"""Listing and pruning the run store."""

import shutil
from collections import Counter
from collections.abc import Mapping
from contextlib import nullcontext
from pathlib import Path
from typing import Any, get_args

from gatedloops.errors import InputError
from gatedloops.pipeline import config
from gatedloops.pipeline.runs import Entries, with_ancestors
from gatedloops.pipeline.sweeps import points_of
from gatedloops.store.checksums import damage, read_record
from gatedloops.store.digests import digest
from gatedloops.store.entries import STORE
from gatedloops.store.holds import owning_store
from gatedloops.store.joins import describe
from gatedloops.store.shelf import Shelf
from gatedloops.studies.design import Run, Scale


def planned_runs(configuration: config.Configuration, only: str = "") -> dict[Path, Run]:
    """By their folder in the store, whether or not they have been made or are skipped.

    With `only`, those that one study needs.
    """
    entries = Entries(configuration.general.datasets)
    studies = [study for name, study in configuration.studies.items() if only in ("", name)]
    tables = [t for study in studies for t in study.tables(study.device).values()]
    for sweep in () if only else configuration.general.sweeps:
        tables += [point.outcome.table for point in points_of(sweep, configuration, entries)]
    runs: dict[Path, Run] = {}
    for run in with_ancestors(run for table in tables for run in table.runs):
        runs.setdefault(STORE / entries[run].name, run)
    return runs


def review(changes: Mapping[str, Any], prune: bool) -> None:
    """Print the stored runs, or for `prune` those that these settings need at neither scale."""
    with owning_store() if prune else nullcontext():
        folders, purposes = sorted(STORE.glob("*/*/*/")), _purposes(changes)
        records = {folder: read_record(folder) for folder in folders}
        machines = Counter(describe(record) for record in records.values() if record)
        unused = [folder for folder in folders if folder not in purposes]
        for folder in unused if prune else folders:
            record, words = records[folder], [purposes.get(folder, "unused")]
            if record and folder in unused:
                words.append(str(record.get("function")).partition(":")[2])
            if record and describe(record) != machines.most_common(1)[0][0]:
                words.append(f"({describe(record)})")
            print(f"{folder}  {_megabytes(folder):6.1f} MB  {_minutes(record):7.1f} min ", *words)
        for machine, count in machines.most_common():
            print(f"{count} runs were made on {machine}")
        size = f"{sum(map(_megabytes, unused)):.1f} MB"
        cost = f"{sum(_minutes(records[folder]) for folder in unused):.1f} core-minutes to make"
        print(f"{len(unused)} of {len(folders)} runs ({size}, {cost}) are unused.")
        if prune and unused:
            _delete(unused, changes.get("confirm"))


def _purposes(changes: Mapping[str, Any]) -> dict[Path, str]:
    shelf, purposes = Shelf(), {}
    for scale in get_args(Scale):
        for planned, run in planned_runs(config.load(changes, scale=scale)).items():
            name = str(planned.relative_to(STORE))
            labels = (f"{key}={value}" for key, value in run.labels.items())
            purpose = " ".join([run.function.partition(":")[2], *labels])
            purposes[planned.with_suffix(".partial")] = f"{purpose} (unfinished)"
            for folder in shelf.places(name):
                if not damage(folder, shelf.checksums):
                    purposes[folder] = purpose
                elif not shelf.find(name):
                    purposes[folder] = f"{purpose} (damaged)"
    return purposes


def _delete(unused: list[Path], confirm: str | None) -> None:
    """The code is a digest of the list, so it allows no other deletion than the one shown."""
    code = f"delete-{digest(list(map(str, unused)))[:8]}"
    how = f"To delete them, run the same command with --config confirm={code}"
    if confirm is None:
        print("Nothing was deleted. A variant's runs count as used only with its --configfile.")
        return print(how)
    if confirm != code:
        raise InputError(f"confirm={confirm} is not the code of this list. {how}")
    for folder in unused:
        # Renamed first, so that an interruption cannot leave half a run that looks whole.
        shutil.rmtree(folder.rename(folder.with_name(f"{folder.name}.deleted")))
    print("They were deleted.")


def _megabytes(folder: Path) -> float:
    return sum(file.stat().st_size for file in folder.iterdir()) / 1e6


def _minutes(record: Mapping[str, Any]) -> float:
    return record.get("cpu_seconds", 0) / 60
