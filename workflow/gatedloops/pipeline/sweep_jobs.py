"""The jobs that turn a sweep's runs into its tables and its figure."""

from pathlib import Path

from gatedloops.pipeline.job import Job
from gatedloops.pipeline.supply import Supply
from gatedloops.pipeline.sweep_settings import SweepSettings
from gatedloops.pipeline.sweeps import Point


def tables_of(sweep: str) -> list[Path]:
    return [Path("results/sweeps", sweep, f"{name}.csv") for name in ("runs", "comparisons")]


def figure_of(sweep: str) -> list[Path]:
    return [Path(f"figures/sweeps/{sweep}.{suffix}") for suffix in ("pdf", "png")]


def tabulate(sweep: str, settings: SweepSettings, points: list[Point], supply: Supply) -> Job:
    runs, tests = tables_of(sweep)
    measures = dict.fromkeys(m for _, outcome in points for m in outcome.measures)
    arguments = {
        "points": [(labels, supply.stack(o.table), o.where) for labels, o in points],
        "design": (list(settings.vary), settings.arm, list(measures)),
        "runs": runs,
        "comparisons": tests,
    }
    tables, function = [o.table for _, o in points], "gatedloops.statistics.sweeps:tabulate"
    return supply.reading(f"sweeps/{sweep}/tabulate", function, arguments, tables, runs, tests)


def draw(sweep: str, tabulating: Job) -> Job:
    runs, outputs = tabulating.outputs[0], figure_of(sweep)
    design, function = tabulating.arguments["design"], "gatedloops.plotting.sweep:draw"
    arguments = {"name": sweep, "design": design, "runs": runs, "outputs": outputs}
    return Job(f"sweeps/{sweep}/draw", function, arguments, [tabulating], [runs], outputs)
