"""Listing and pruning the run store."""

import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any, get_args

from gatedloops.pipeline import config
from gatedloops.pipeline.runs import Entries, with_ancestors
from gatedloops.store.entries import STORE
from gatedloops.studies.design import Run, Scale


def planned_runs(configuration: config.Configuration, only: str = "") -> dict[Path, Run]:
    """By their folder in the store, whether or not they have been made or are skipped.

    With `only`, those that one study needs.
    """
    entries, device = Entries(configuration.general), configuration.general.device
    studies = [study for name, study in configuration.studies.items() if only in ("", name)]
    tables = [t for study in studies for t in study.tables(device).values()]
    runs: dict[Path, Run] = {}
    for run in with_ancestors(run for table in tables for run in table.runs):
        runs.setdefault(entries[run].folder, run)
    return runs


def review(changes: Mapping[str, Any], prune: bool) -> None:
    """Print every stored run. A run is unused if these settings need it at neither scale."""
    used: dict[Path, Run] = {}
    for scale in get_args(Scale):
        used |= planned_runs(config.load(changes, scale=scale))
    folders, unused, freed = sorted(STORE.glob("*/*/*/")), 0, 0.0
    for folder in folders:
        megabytes = sum(file.stat().st_size for file in folder.iterdir()) / 1e6
        if run := used.get(folder.with_suffix("")):
            labels = (f"{key}={value}" for key, value in run.labels.items())
            note = " ".join([run.function.partition(":")[2], *labels])
        else:
            note, unused, freed = "deleted" if prune else "unused", unused + 1, freed + megabytes
            if prune:
                # Renamed first, so that an interruption cannot leave half a run that looks whole.
                shutil.rmtree(folder.rename(folder.with_suffix(".deleted")))
        print(f"{folder}  {megabytes:6.1f} MB  {note}")
    outcome = "were deleted" if prune else "are unused; the target `prune` deletes them"
    print(f"{unused} of {len(folders)} runs ({freed:.1f} MB) {outcome}.")
