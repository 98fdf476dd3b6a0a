"""The phase portraits, and a user's recordings."""

from pathlib import Path
from typing import Annotated

from pydantic import Field, field_validator

from gatedloops.files import file_digest
from gatedloops.models.architecture import Activation
from gatedloops.schema import Count, Real, Settings
from gatedloops.studies.design import ARMS, Run, Study, Table
from gatedloops.training.optimiser import Device

Matrix = tuple[tuple[Real, Real], tuple[Real, Real]]

_EVALUATE = "gatedloops.studies.dynamics.evaluate"
_LARGEST_MB = 500


class Matrices(Settings):
    excitatory: Matrix
    rotational: Matrix
    mixed: Matrix


class Dynamics(Study):
    activation: Activation
    matrices: Matrices
    context_pairs: Annotated[Count, Field(le=10_000)]
    recordings: Path | None

    @field_validator("recordings")
    @classmethod
    def _check_file(cls, path: Path | None) -> Path | None:
        if path and not (path := path.expanduser()).is_file():
            raise ValueError("there is no such file")
        if path and path.stat().st_size > _LARGEST_MB * 1e6:
            raise ValueError(f"the file is larger than {_LARGEST_MB} MB")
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
        source = {"path": path, "digest": file_digest(path) if path else ""}
        recorded = [
            Run(f"{_EVALUATE}:recorded", source, 0, seconds=30, memory_mb=4000 if path else 1000)
        ]
        return {
            "runs": Table("changes", runs("changes", self.seed_list, pairs=self.context_pairs)),
            "portraits": Table("portraits", runs("portraits", self.seed_list[:1])),
            "peaks": Table("peaks", recorded),
            "cells": Table("cells", recorded),
        }


STUDY = Dynamics
