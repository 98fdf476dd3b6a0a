"""The conditions of exp023."""

from typing import Self

from pydantic import model_validator

from gatedloops.models.conductance.circuit import Circuit, LoopStrength, Rate
from gatedloops.schema import Band, Settings, Sweep
from gatedloops.studies.design import Run, Study, Table
from gatedloops.training.optimiser import Device

_EVALUATE = "gatedloops.studies.exp023.evaluate"


class LoopCondition(Settings):
    loop_strength: LoopStrength
    input_rate_hz: Rate


class Exp023(Study):
    circuit: Circuit
    loop_off: LoopCondition
    loop_on: LoopCondition
    band_hz: Band
    drive_rates_hz: Sweep[Rate]

    @model_validator(mode="after")
    def _check(self) -> Self:
        rates = [self.loop_off.input_rate_hz, self.loop_on.input_rate_hz, *self.drive_rates_hz]
        self.circuit.limit_input(max(rates))
        return self

    def tables(self, device: Device) -> dict[str, Table]:
        trials, curves, examples = [], [], []
        for loop, condition in {"off": self.loop_off, "on": self.loop_on}.items():
            curve = {"loop_strength": condition.loop_strength, "rates_hz": self.drive_rates_hz}
            trials += self.trials(condition, loop)
            curves += [self._run("drive", curve, loop, seed) for seed in self.seed_list]
            examples.append(self._run("example", condition.model_dump(), loop, self.first_seed))
        return {
            "runs": Table("summary", trials),
            "spectra": Table("spectrum", trials),
            "drive": Table("rates", curves),
            "rasters": Table("raster", examples),
            "traces": Table("traces", examples),
        }

    def trials(self, condition: LoopCondition, loop: str) -> list[Run]:
        settings = {**condition.model_dump(), "band_hz": self.band_hz}
        return [self._run("trial", settings, loop, seed) for seed in self.seed_list]

    def _run(self, name: str, settings: dict[str, object], loop: str, seed: int) -> Run:
        cell_steps = self.circuit.cell_steps
        return Run(
            f"{_EVALUATE}:{name}",
            {"circuit": self.circuit, **settings},
            seed,
            seconds=2e-8 * cell_steps,
            memory_mb=700 + 4e-5 * cell_steps,
            labels={"loop": loop},
        )


STUDY = Exp023
