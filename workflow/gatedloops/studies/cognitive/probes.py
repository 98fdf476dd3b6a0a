"""Which measurements of the dynamics are made, and on which networks."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from gatedloops.models.architecture import STEP_MS
from gatedloops.schema import Count, Settings, Sweep, Whole
from gatedloops.studies.design import Run, Table

_EVALUATE = "gatedloops.studies.cognitive.evaluate"

Delay = Annotated[Count, Field(multiple_of=STEP_MS, le=20_000)]


class Probes(Settings):
    delays_ms: Sweep[Delay]
    robustness_delays_ms: Sweep[Delay]
    robustness_seed_shift: Annotated[Whole, Field(ge=0, le=1_000_000)]
    trials: Annotated[Count, Field(ge=2, le=2000)]
    snapshot_updates: Count


def dynamics_tables(probes: Probes, usual: list[Run], robust: list[Run]) -> dict[str, Table]:
    """On networks trained with all strengths (`usual`) and with the strongest alone (`robust`)."""

    def probe(name: str, runs: Iterable[Run], delays_ms: list[int], **more: int) -> list[Run]:
        return [
            Run(
                f"{_EVALUATE}:{name}",
                {"task": run.settings["condition"].task, "delays_ms": delays_ms, **more},
                run.seed,
                seconds=0.4,
                labels={"coupling": run.labels["coupling"]},
                parents={"network": run},
            )
            for run in runs
        ]

    def course(runs: Iterable[Run], example: bool) -> list[Run]:
        looks = {"every": probes.snapshot_updates, "trials": probes.trials, "example": example}
        return [
            Run(
                f"{_EVALUATE}:course",
                {"condition": run.settings["condition"], **looks},
                run.seed,
                seconds=3 if example else 0.4,
                memory_mb=1400,
                labels={"coupling": run.labels["coupling"]},
                parents={"network": run},
            )
            for run in runs
        ]

    def first(runs: list[Run]) -> list[Run]:
        return [run for run in runs if run.seed == runs[0].seed]

    short, long = probes.robustness_delays_ms, probes.delays_ms
    shown, watched = probe("examples", first(usual), long), course(first(usual), True)
    known = {"task": usual[0].settings["condition"].task, "delays_ms": sorted({*short, *long})}
    seeds = dict.fromkeys(run.seed for run in usual)
    return {
        "planted": Table("measures", [Run(f"{_EVALUATE}:planted", known, s, 0.1) for s in seeds]),
        "delays": Table("measures", probe("delays", usual, long, trials=probes.trials)),
        "delay_paths": Table("paths", shown),
        "delay_activity": Table("activity", shown),
        "robustness": Table("measures", probe("delays", robust, short, trials=probes.trials)),
        "robustness_paths": Table("paths", probe("examples", first(robust), short)),
        "change": Table("change", course(usual, False)),
        "course": Table("curve", watched),
        "course_paths": Table("paths", watched),
        "gate_paths": Table("gates", watched),
    }
