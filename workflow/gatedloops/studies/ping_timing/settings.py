"""The jitters of exp042, and those of them that are repeated at the unchanged E rate."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from gatedloops.schema import Count, Positive, Settings, Several, Sweep
from gatedloops.studies.design import Run, Study, Table
from gatedloops.studies.ping.settings import Ping
from gatedloops.studies.ping_timing.kinds import JITTERS, Jitter, Through
from gatedloops.training.optimiser import Device

Milliseconds = Annotated[Positive, Field(le=1e6)]

_MODULE = "gatedloops.studies.ping_timing"
_REPLAY_COST = 3
"""Of a replayed presentation, in those of a network without its loop."""


class Sigmas(Settings):
    cell: Several[Milliseconds]
    burst: Several[Milliseconds]


class Restored(Settings):
    other_sigmas_ms: Several[Milliseconds]
    also_by_inhibition: Several[Jitter]
    tolerance_percent: Annotated[Positive, Field(le=2)]
    training_images: Annotated[Count, Field(ge=30)]
    penalties: Sweep[Positive]


class PingTiming(Study):
    builds_on = "ping"

    base: Annotated[Ping, Field(exclude=True)]
    block_ms: Milliseconds
    sigmas_ms: Sigmas
    headline_sigma_ms: Milliseconds
    restored: Restored

    def tables(self, device: Device) -> dict[str, Table]:
        headline, restored = self.headline_sigma_ms, self.restored
        swept = [
            (jitter, sigma)
            for jitter in JITTERS
            for sigma in sorted({*getattr(self.sigmas_ms, jitter), headline})
        ]
        repeated: list[tuple[Jitter, float, Through]] = [
            (jitter, sigma, "input")
            for jitter in JITTERS
            for sigma in sorted({*restored.other_sigmas_ms, headline})
        ]
        repeated += [
            (j, headline, "inhibition") for j in JITTERS if j in restored.also_by_inhibition
        ]
        classifiers = self.base.ping_training(self.seed_list, device)
        replays, runs = [self.jittered(each, [(None, 0), *swept]) for each in classifiers], []
        for classifier in classifiers:
            runs.append(self.refitted(classifier, None, 0))
            for jitter, sigma, through in repeated:
                fitted = self.at_rate(classifier, jitter, sigma, through)
                runs += [fitted, self.refitted(classifier, jitter, sigma, fitted)]
        shown = [self._timing(jitter, headline if jitter else 0) for jitter in (None, *JITTERS)]
        cells = self.base.probes.raster_cells
        rasters = self._run(
            "rasters", 5, {"classifier": classifiers[0]}, timings=shown, shown=cells
        )
        return {
            "replays": Table("scores", replays),
            "runs": Table("scores", replays + runs),
            "answers": Table("outcomes", replays + runs, f"{_MODULE}.summaries:answers"),
            "rasters": Table("raster", [rasters]),
        }

    def jittered(self, classifier: Run, timings: list[tuple[Jitter | None, float]]) -> Run:
        images = self.base.probes.test_images
        return self._run(
            "jittered",
            (len(timings) + 2) * images,
            {"classifier": classifier},
            timings=[self._timing(*timing) for timing in timings],
            images=images,
        )

    def at_rate(self, classifier: Run, jitter: Jitter, sigma: float, through: Through) -> Run:
        images = self.base.probes.test_images
        return self._run(
            "restored",
            7 * images,
            {"classifier": classifier},
            timing=self._timing(jitter, sigma),
            through=through,
            tolerance=self.restored.tolerance_percent / 100,
            images=images,
        )

    def refitted(
        self, classifier: Run, jitter: Jitter | None, sigma: float, fitted: Run | None = None
    ) -> Run:
        return self._run(
            "refitted",
            3 * (self.restored.training_images + self.base.probes.test_images),
            {"classifier": classifier} | ({"restored": fitted} if fitted else {}),
            timing=self._timing(jitter, sigma),
            training_images=self.restored.training_images,
            penalties=self.restored.penalties,
            images=self.base.probes.test_images,
        )

    def _timing(self, jitter: Jitter | None, sigma: float) -> tuple[Jitter | None, float, float]:
        return jitter, float(sigma), self.block_ms if jitter == "burst" else 0.0

    def _run(self, name: str, images: float, parents: Mapping[str, Run], /, **settings: Any) -> Run:
        return Run(
            f"{_MODULE}.evaluate:{name}",
            {"task": self.base.task, **settings},
            parents["classifier"].seed,
            self.base.seconds_for(_REPLAY_COST * images),
            memory_mb=1200,
            datasets=self.base.datasets,
            parents=parents,
        )


STUDY = PingTiming
