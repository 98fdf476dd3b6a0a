"""`gatedloops list`: what there is to build, and what it would cost."""

import textwrap
from collections.abc import Iterable, Iterator

from gatedloops.pipeline import sweep_jobs
from gatedloops.pipeline.plan import Plan
from gatedloops.pipeline.progress import duration
from gatedloops.pipeline.runs import with_ancestors
from gatedloops.plotting.catalogue import all_figures
from gatedloops.studies.design import Table


def listing(plan: Plan) -> Iterator[str]:
    """A run counts as stored if its folder is there. A build also checks its contents."""
    stored: dict[str, bool] = {}

    def line(target: str, tables: Iterable[Table], note: str) -> str:
        runs = with_ancestors(run for table in tables for run in table.runs)
        seconds = {plan.entries[run].name: run.seconds for run in runs}
        for name in seconds.keys() - stored.keys():
            stored[name] = bool(plan.general.evidence or any(plan.supply.shelf.places(name)))
        lacking = [cost for name, cost in seconds.items() if not stored[name]]
        count = f"{len(seconds) - len(lacking):,} of {len(seconds):,}"
        return f"  {target:34}{count:>16}{duration(sum(lacking)) if lacking else '-':>10}  {note}"

    def heading(kind: str) -> str:
        return f"{kind:36}{'Runs stored':>16}{'To run':>10}"

    yield heading("Studies")
    for name, study in plan.studies.items():
        tables = [table for key, table in plan.tables.items() if key.startswith(f"{name}/")]
        yield line(name, tables, study.scale)
    yield "\n" + heading("Figures")
    for figure in plan.figures.values():
        read = [plan.tables[name] for name in plan.drawn(figure)]
        judged = (
            c.evidence
            for c in plan.general.claims.values()
            if c.figure == figure.name or figure.all_claims
        )
        read += [plan.tables[e.table] for e in judged if e and e.table in plan.tables]
        path = figure.file("pdf")
        yield line(str(path), read, "drawn" * path.exists())
    yield "\n" + heading("Sweeps")
    for name, points in plan.sweeps.items():
        path = sweep_jobs.figure_of(name)[0]
        yield line(str(path), (point.outcome.table for point in points), "drawn" * path.exists())
    if not plan.sweeps:
        yield "  none; give your --configfile"
    absent = [name for name in plan.configuration.studies if name not in plan.studies]
    absent += [name for name in all_figures() if name not in plan.figures]
    yield "\nTimes are estimates, for one core."
    if absent:
        yield textwrap.fill(f"These settings leave out: {', '.join(dict.fromkeys(absent))}", 100)
