"""The conditions of each family. One that several families share is trained once."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Annotated, Any, Literal, NamedTuple, Self, get_args

from pydantic import Field, ValidationError, model_validator

from gatedloops.models.conductance.circuit import LoopStrength, Rate
from gatedloops.schema import Band, Count, NonNegative, Positive, Settings, Several, Sweep
from gatedloops.studies.design import Run, Study, Table, first_fault
from gatedloops.studies.ping.settings import Ping
from gatedloops.suggestions import did_you_mean
from gatedloops.training.optimiser import Device

Family = Literal[
    "full_data", "ceiling", "gaba", "step", "trainable_loop", "variable_rate", "input_scale"
]

_MODULE = "gatedloops.studies.exp022"


class FamilyCondition(NamedTuple):
    """`changes` apply to the `ping` study's settings. The figure shows an `example`'s raster."""

    label: str
    strength: float
    changes: Mapping[str, Any]
    example: bool
    trainable_loop: bool = False


class FullData(Settings):
    pool_images: Count
    validation_images: Count


class VariableRate(Settings):
    rates_hz: Sweep[Rate]
    readout: dict[str, Any]
    raster_rate_hz: Rate


class InputScale(Settings):
    means_us: Sweep[NonNegative]
    ceiling_hz: Rate


class Exp022(Study):
    builds_on = "ping"

    base: Annotated[Ping, Field(exclude=True)]
    families: Several[Family]
    full_data: FullData
    ceilings_hz: Sweep[Rate]
    without_ceiling: bool
    tau_gaba_ms: Sweep[Positive]
    dt_ms: Sweep[Positive]
    initial_strengths: Sweep[LoopStrength]
    variable_rate: VariableRate
    input_scale: InputScale
    band_hz: Band
    one_seed: Several[str]

    @model_validator(mode="after")
    def _check(self) -> Self:
        for family in self.families:
            for condition in self._conditions(family):
                try:
                    self.base.changed(condition.changes)
                except ValidationError as error:
                    raise first_fault(error, f"{family} ({condition.label})") from None
        labels = [each.label for family in get_args(Family) for each in self._conditions(family)]
        for unknown in (label for label in self.one_seed if label not in labels):
            raise ValueError(f"one_seed: no condition {unknown}{did_you_mean(unknown, labels)}")
        return self

    def tables(self, device: Device) -> dict[str, Table]:
        tables: dict[str, Table] = {}
        for family in get_args(Family):
            tables |= self._family_tables(family, device)
        measured = {family: tables[family].runs for family in get_args(Family)}
        return {
            "runs": Table("scores", [run for runs in measured.values() for run in runs]),
            **tables,
            "gaba_fit": Table("scores", measured["gaba"], f"{_MODULE}.summaries:rate_by_peak"),
            "step_extremes": Table("scores", measured["step"], f"{_MODULE}.summaries:extremes"),
        }

    def _family_tables(self, family: Family, device: Device) -> dict[str, Table]:
        conditions = list(self._conditions(family)) if family in self.families else []
        trained = [self._training(family, condition, device) for condition in conditions]
        everything = [run for runs in trained for run in runs]
        shown = [runs[0] for c, runs in zip(conditions, trained, strict=True) if c.example]
        varies = family == "variable_rate"
        rate = self.variable_rate.raster_rate_hz if varies else self.base.task.peak_rate_hz
        rasters = [
            self.base.probe(run, "trained_raster", 1, peak_rate_hz=rate)
            for run in shown or everything[:1]
        ]
        return {
            family: Table("scores", list(map(self.measurement, everything))),
            f"{family}_learning": Table("learning", everything),
            f"{family}_raster": Table("raster", rasters),
        }

    def _training(self, family: Family, condition: FamilyCondition, device: Device) -> list[Run]:
        study, labels = self.base.changed(condition.changes), {"condition": condition.label}
        runs = (
            study.training(condition.strength, seed, device, condition.trainable_loop)
            for seed in self.seed_list[: 1 if condition.label in self.one_seed else None]
        )
        return [replace(run, labels={"family": family, **run.labels, **labels}) for run in runs]

    def measurement(self, classifier: Run) -> Run:
        images = self.base.probes.test_images
        peaks = classifier.settings["task"].peaks_hz
        return Run(
            f"{_MODULE}.evaluate:final",
            {"images": images, "peaks_hz": peaks, "band_hz": self.band_hz},
            classifier.seed,
            self.base.seconds_for(3 * images),
            labels=classifier.labels,
            datasets=self.base.datasets,
            parents={"classifier": classifier},
        )

    def _conditions(self, family: Family) -> Iterator[FamilyCondition]:
        on, circuit = self.base.trained_loop.strength, self.base.circuit
        match family:
            case "full_data":
                for s in (0.0, on):
                    yield FamilyCondition(
                        "all images", s, {"task": self.full_data.model_dump()}, s > 0
                    )
            case "ceiling":
                for s in (0.0, on):
                    for hz in self.ceilings_hz:
                        example = s > 0 and hz == self.ceilings_hz[0]
                        yield FamilyCondition(
                            f"{hz:g} Hz", s, {"task": {"ceiling_hz": hz}}, example
                        )
                    if self.without_ceiling:
                        yield FamilyCondition("none", s, {"task": {"ceiling_hz": None}}, False)
            case "gaba" | "step":
                key = "tau_gaba_ms" if family == "gaba" else "dt_ms"
                for ms in getattr(self, key):
                    usual = ms == getattr(circuit, key)
                    yield FamilyCondition(f"{ms:g} ms", on, {"circuit": {key: ms}}, usual)
            case "trainable_loop":
                for s in self.initial_strengths:
                    yield FamilyCondition(f"from {s:g}", s, {}, False, trainable_loop=True)
                yield FamilyCondition("frozen", on, {}, True)
            case "variable_rate":
                task = {"variable_rates_hz": self.variable_rate.rates_hz}
                changes = {"task": task, "readout": self.variable_rate.readout}
                yield FamilyCondition("variable", on, changes, True)
            case "input_scale":
                spread = circuit.input_sd_us / (circuit.input_mean_us or 1)
                for us in self.input_scale.means_us:
                    weights = {"input_mean_us": us, "input_sd_us": round(spread * us, 12)}
                    changes = {
                        "circuit": weights,
                        "task": {"ceiling_hz": self.input_scale.ceiling_hz},
                    }
                    yield FamilyCondition(
                        f"{us:g} µS", on, changes, us == self.input_scale.means_us[0]
                    )


STUDY = Exp022
