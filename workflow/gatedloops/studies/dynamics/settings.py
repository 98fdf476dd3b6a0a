"""The phase portraits, and a user's recordings."""

from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, field_validator

from gatedloops.files import file_digest
from gatedloops.models.architecture import Activation
from gatedloops.schema import Count, Real, Settings
from gatedloops.studies.design import ARMS, Run, Study, Table
from gatedloops.studies.dynamics.columns import TrialColumns
from gatedloops.training.optimiser import Device

Matrix = tuple[tuple[Real, Real], tuple[Real, Real]]

_EVALUATE = "gatedloops.studies.dynamics.evaluate"
_LARGEST_TABLE_MB, _LARGEST_NWB_MB = 500, 20_000


class Matrices(Settings):
    excitatory: Matrix
    rotational: Matrix
    mixed: Matrix


class Dynamics(Study):
    activation: Activation
    matrices: Matrices
    context_pairs: Annotated[Count, Field(le=10_000)]
    recordings: Path | None
    trial_columns: TrialColumns

    @field_validator("recordings")
    @classmethod
    def _check_file(cls, path: Path | None) -> Path | None:
        if path and not (path := path.expanduser()).is_file():
            raise ValueError("there is no such file")
        largest_mb = _LARGEST_NWB_MB if _is_nwb(path) else _LARGEST_TABLE_MB
        if path and path.stat().st_size > largest_mb * 1e6:
            raise ValueError(f"the file is larger than {largest_mb:,} MB")
        return path

    def tables(self, device: Device) -> dict[str, Table]:
        def runs(name: str, seeds: range, **more: int) -> list[Run]:
            shared = {"activation": self.activation, "matrices": self.matrices, **more}
            return [
                Run(
                    f"{_EVALUATE}:{name}",
                    {"coupling": arm, **shared},
                    seed,
                    0.3,
                    labels={"coupling": arm},
                )
                for arm in ARMS
                for seed in seeds
            ]

        path = self.recordings
        source: dict[str, Any] = {"path": path, "digest": file_digest(path) if path else ""}
        if _is_nwb(path):
            source["columns"] = self.trial_columns
        recorded = [
            Run(f"{_EVALUATE}:recorded", source, 0, seconds=30, memory_mb=4000 if path else 1000)
        ]
        planted = [
            Run(f"{_EVALUATE}:planted", {"coupling": arm}, 0, 0.1, labels={"coupling": arm})
            for arm in ARMS
        ]
        return {
            "planted": Table("planted", planted),
            "runs": Table("changes", runs("changes", self.seed_list, pairs=self.context_pairs)),
            "portraits": Table("portraits", runs("portraits", self.seed_list[:1])),
            "peaks": Table("peaks", recorded),
            "cells": Table("cells", recorded),
        }


def _is_nwb(path: Path | None) -> bool:
    return path is not None and path.suffix.lower() == ".nwb"


STUDY = Dynamics
