"""The controls at each loop strength, and the ways of retraining."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from gatedloops.models.conductance.circuit import LoopStrength
from gatedloops.schema import Band, Count, Positive, Settings, Several, Sweep
from gatedloops.studies.design import Run, Study, Table
from gatedloops.studies.ping.settings import Ping
from gatedloops.studies.ping_controls.kinds import KINDS, Kind
from gatedloops.training.optimiser import Device, Optimiser

Strengths = Sweep[Annotated[LoopStrength, Field(gt=0)]]

_MODULE = "gatedloops.studies.ping_controls"


class Refit(Settings):
    strengths: Strengths | None
    penalties: Sweep[Positive]


class FineTuning(Settings):
    suppressions: Several[Kind]
    optimiser: Optimiser


class PingControls(Study):
    builds_on = "ping"

    base: Annotated[Ping, Field(exclude=True)]
    strengths: Strengths
    tolerance_percent: Annotated[Positive, Field(le=5)]
    band_hz: Band
    training_images: Annotated[Count, Field(ge=30)]
    refit: Refit
    fine_tuning: FineTuning
    from_start_max_seeds: Count | None

    def tables(self, device: Device) -> dict[str, Table]:
        refitted = [0.0, *(self.refit.strengths or self.strengths)]
        strengths, runs, frozen, rasters = sorted({*refitted, *self.strengths}), [], [], []
        for seed in self.seed_list:
            coba = self.base.training(0.0, seed, device)
            matched = {strength: self.match(coba, strength) for strength in strengths}
            full = matched[strengths[-1]]
            tests = [self.test(run) for run in matched.values()]
            frozen += tests
            runs += tests
            runs += [self.refitted(matched[strength]) for strength in refitted]
            for kind in dict.fromkeys(self.fine_tuning.suppressions):
                runs.append(self.fine_tuned(full, kind, device))
            rasters.append(
                self._after(full, "evaluate:rasters", 5, shown=self.base.probes.raster_cells)
            )
        trained = self.base.ping_training(self.seed_list[: self.from_start_max_seeds], device)
        ping = list(map(self._from_start, trained))
        return {
            "runs": Table("scores", runs),
            "matches": Table("scores", frozen, f"{_MODULE}.summaries:matches"),
            "from_start": Table("scores", ping),
            "answers": Table("outcomes", runs + ping, f"{_MODULE}.summaries:answers"),
            "rasters": Table("raster", rasters[:1]),
        }

    def _run(
        self, function: str, images: float, parents: Mapping[str, Run], /, **settings: Any
    ) -> Run:
        return Run(
            f"{_MODULE}.{function}",
            {"task": self.base.task, **settings},
            parents["classifier"].seed,
            self.base.seconds_for(images),
            memory_mb=1400,
            datasets=self.base.datasets,
            parents=parents,
        )

    def _after(self, match: Run, function: str, images: float, /, **settings: Any) -> Run:
        return self._run(function, images, {**match.parents, "match": match}, **settings)

    @property
    def _testing(self) -> dict[str, Any]:
        return {"images": self.base.probes.test_images, "band_hz": self.band_hz}

    def match(self, coba: Run, strength: float) -> Run:
        return self._run(
            "evaluate:match",
            15 * self.base.probes.test_images,
            {"classifier": coba},
            strength=strength,
            tolerance=self.tolerance_percent / 100,
            images=self.base.probes.test_images,
        )

    def test(self, match: Run) -> Run:
        images = 2 * len(KINDS) * self.base.probes.test_images
        return self._after(match, "evaluate:frozen", images, **self._testing)

    def refitted(self, match: Run) -> Run:
        return self._after(
            match,
            "evaluate:refitted",
            3 * len(KINDS) * self.training_images,
            training_images=self.training_images,
            penalties=self.refit.penalties,
            **self._testing,
        )

    def fine_tuned(self, match: Run, kind: Kind, device: Device) -> Run:
        optimiser, images = self.fine_tuning.optimiser, self.training_images
        settings = {"kind": kind, "images": images, "optimiser": optimiser, "device": device}
        tuned = self._after(match, "train:fine_tune", 4 * images * optimiser.epochs, **settings)
        parents, testing = {**tuned.parents, "tuned": tuned}, self._testing
        return self._run(
            "evaluate:fine_tuned", 2 * testing["images"], parents, kind=kind, **testing
        )

    def _from_start(self, ping: Run) -> Run:
        testing = self._testing
        return self._run(
            "evaluate:from_start", 2 * testing["images"], {"classifier": ping}, **testing
        )


STUDY = PingControls
