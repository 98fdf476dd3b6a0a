"""Every job that the settings call for, under the names that the rules look up."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any

from gatedloops.article.sources import sources
from gatedloops.errors import InputError
from gatedloops.files import file_digest
from gatedloops.pipeline import config, reference, sweep_jobs
from gatedloops.pipeline.job import Job
from gatedloops.pipeline.protocols import has_shipped_controls, protocol_of
from gatedloops.pipeline.runs import Entries, with_ancestors
from gatedloops.pipeline.supply import Supply
from gatedloops.pipeline.sweeps import points_of
from gatedloops.plotting.catalogue import Figure, all_figures
from gatedloops.statistics.claims import LEDGERS, Claim, PositiveControl
from gatedloops.store.digests import code_digest, digest
from gatedloops.store.joins import Source
from gatedloops.studies.design import Run, Table
from gatedloops.suggestions import did_you_mean

MANUSCRIPT, SUPPLEMENT = Path("manuscript/manuscript.pdf"), Path("manuscript/supplement.pdf")
_MACHINES = Path("results/machines.json")


class Plan:
    """Tables are named `<study>/<table>`. A job is worked out only when it is asked for."""

    def __init__(self, configuration: config.Configuration) -> None:
        self.configuration, self.general = configuration, configuration.general
        self.entries = Entries(self.general.datasets)
        self._everything = {
            f"{name}/{key}": table
            for name, study in configuration.studies.items()
            for key, table in study.tables(study.device).items()
        }
        self._check_claims()
        self.tables, made = self._tables()
        running = set(map(_study_of, self.tables))
        self.studies = {n: study for n, study in configuration.studies.items() if n in running}
        checked = {_study_of(c.evidence.table) for c in self.general.positive_controls.values()}
        self._controls = {n: f"{n}/positive_controls" for n in self.studies if n in checked}
        self.judged = list(dict.fromkeys(claim.figure for claim in self.general.claims.values()))
        known = {*self.tables, *self.judged}
        self.figures = {
            n: f for n, f in all_figures().items() if {*f.tables, *f.claims_of} <= known
        }
        named = {} if self.general.evidence else self.general.sweeps
        self.sweeps = {name: points_of(name, configuration, self.entries) for name in named}
        for name, points in self.sweeps.items():
            runs = list(_runs_of(point.outcome.table for point in points))
            made = {**made, f"sweeps/{name}": Table("", runs)}
        self.supply = Supply(made, self.entries, self.general)
        self._recipes = {name: cache(partial(make, name)) for name, make in self._named_recipes()}

    def job(self, name: str) -> Job | None:
        return self._recipes[name]() if name in self._recipes else self.supply.job(name)

    def outputs(self) -> Iterator[Path]:
        """Every file that these settings make for the user."""
        yield from (MANUSCRIPT, SUPPLEMENT, _MACHINES, *map(self.table_path, self._written))
        for ledger in LEDGERS:
            yield Path(f"results/{ledger}.csv")
            yield from (_ledger_path(ledger, figure) for figure in self.judged)
        for figure in self.figures.values():
            yield from figure.outputs
        for sweep in self.sweeps:
            yield from (*sweep_jobs.tables_of(sweep), *sweep_jobs.figure_of(sweep))

    @property
    def _written(self) -> list[str]:
        return [*self.tables, *self._controls.values()]

    def sweep_outputs(self) -> list[Path]:
        return [path for name in self.sweeps for path in sweep_jobs.figure_of(name)]

    def table_path(self, name: str) -> Path:
        study, table = name.split("/")
        return Path("results", study, self.studies[study].scale, f"{table}.csv")

    def study_outputs(self, study: str) -> list[Path]:
        tables = [self.table_path(name) for name in self._written if _study_of(name) == study]
        figures = [f for f in self.figures.values() if study in map(_study_of, self.drawn(f))]
        return tables + [path for figure in figures for path in figure.outputs]

    def _check_claims(self) -> None:
        controls = self.general.positive_controls
        for name, claim in self.general.claims.items():
            if claim.evidence and (table := claim.evidence.table) not in self._everything:
                raise InputError(f"Bad settings:\n  claims.{name}.evidence.table: no {table}")
            for unknown in (each for each in claim.controls if each not in controls):
                fault = f"no positive control {unknown}{did_you_mean(unknown, list(controls))}"
                raise InputError(f"Bad settings:\n  claims.{name}.controls: {fault}")
        for name, control in controls.items():
            if (table := control.evidence.table) not in self._everything:
                key = f"positive_controls.{name}.evidence.table"
                raise InputError(f"Bad settings:\n  {key}: no {table}")

    def _tables(self) -> tuple[dict[str, Table], dict[str, Table]]:
        """The tables that can be had, and the runs that must be stored for each."""
        wanted = {n: self._without_skipped(n, table) for n, table in self._everything.items()}
        tables = {name: table for name, table in wanted.items() if table.runs}
        if self.general.evidence is None:
            return tables, tables
        if self.general.evidence == "reference":
            partial_studies: set[str] = set()
            for name, table in tables.items():
                if _study_of(name) not in partial_studies and any(self._lacking(table)):
                    partial_studies.add(_study_of(name))
            return {n: t for n, t in tables.items() if _study_of(n) not in partial_studies}, {}
        agreed = reference.studies_with_protocol()
        tables = {name: table for name, table in tables.items() if _study_of(name) in agreed}
        made = {name: replace(t, runs=list(self._lacking(t))) for name, t in tables.items()}
        reference.require_locked(with_ancestors(_runs_of(made.values())))
        return tables, made

    def _lacking(self, table: Table) -> Iterable[Run]:
        return reference.lacking(table.runs, self.entries)

    def _without_skipped(self, name: str, table: Table) -> Table:
        def wanted(run: Run) -> bool:
            data = (data for each in with_ancestors([run]) for data in each.datasets)
            return not any(self.general.skips(name) for name in data if isinstance(name, str))

        if not self.general.skip:
            return table
        skipped = self.configuration.skips(_study_of(name))
        return replace(table, runs=[] if skipped else list(filter(wanted, table.runs)))

    def drawn(self, figure: Figure) -> list[str]:
        return [name for name in figure.tables + figure.optional_tables if name in self.tables]

    def _named_recipes(self) -> Iterator[tuple[str, Callable[[str], Job]]]:
        for name in self.tables:
            yield self.tabulating(name), partial(self._tabulate, name)
        for study, name in self._controls.items():
            yield self.tabulating(name), partial(self._check_controls, study)
        for figure in self.judged:
            yield f"judge/{figure}", partial(self._judge, figure)
        for ledger in LEDGERS:
            yield f"join/{ledger}", partial(self._join, ledger)
        for name, drawn in self.figures.items():
            yield f"draw/{name}", partial(self._draw, drawn)
        for sweep in self.sweeps:
            yield f"sweeps/{sweep}/tabulate", partial(self._tabulate_sweep, sweep)
            yield f"sweeps/{sweep}/draw", partial(self._draw_sweep, sweep)
        yield from {"machines": self._machines, "typeset": self._typeset}.items()
        yield from dict.fromkeys(["runs", "prune"], self._review).items()
        if self.general.evidence == "extend":
            yield "reference", self._reference

    def tabulating(self, table: str) -> str:
        return f"tabulate/{self.table_path(table).relative_to('results').with_suffix('')}"

    def _reading(
        self, name: str, function: str, arguments: Any, after: list[str], outputs: list[Path]
    ) -> Job:
        """A job that reads the first output of each of the jobs named in `after`."""
        jobs = [self._recipes[before]() for before in dict.fromkeys(after)]
        return Job(name, function, arguments, jobs, [job.outputs[0] for job in jobs], outputs)

    def _tabulate(self, table_name: str, name: str) -> Job:
        table, output = self.tables[table_name], self.table_path(table_name)

        def arguments() -> dict[str, Any]:
            return {"stack": self.supply.stack(table), "output": output}

        function = "gatedloops.store.joins:tabulate"
        return self.supply.reading(name, function, arguments, [table], output)

    def _check_controls(self, study: str, name: str) -> Job:
        every = self.general.positive_controls
        controls = {n: c for n, c in every.items() if _study_of(c.evidence.table) == study}
        tables, output = self._paths_behind(controls), self.table_path(self._controls[study])
        arguments = {"controls": controls, "tables": tables, "output": output}
        function = "gatedloops.statistics.positive_controls:check"
        return self._reading(name, function, arguments, [*map(self.tabulating, tables)], [output])

    def _paths_behind(self, controls: dict[str, PositiveControl]) -> dict[str, Path]:
        read = (control.evidence.table for control in controls.values())
        return {table: self.table_path(table) for table in read if table in self.tables}

    def _tabulate_sweep(self, sweep: str, name: str) -> Job:
        settings = self.general.sweeps[sweep]
        return sweep_jobs.tabulate(sweep, settings, self.sweeps[sweep], self.supply)

    def _draw_sweep(self, sweep: str, name: str) -> Job:
        return sweep_jobs.draw(sweep, self._recipes[f"sweeps/{sweep}/tabulate"]())

    def _machines(self, name: str) -> Job:
        @cache
        def by_study() -> dict[str, list[Source]]:
            runs: dict[str, list[Run]] = defaultdict(list)
            for key, table in self.tables.items():
                runs[_study_of(key)] += table.runs
            found = {key: map(self.supply.source, with_ancestors(runs[key])) for key in runs}
            return {key: list(dict.fromkeys(each)) for key, each in found.items()}

        return Job(
            name,
            "gatedloops.store.joins:list_machines",
            lambda: {"studies": by_study(), "output": _MACHINES},
            self.supply.makers(_runs_of(self.tables.values())),
            lambda: [*dict.fromkeys(r.record_file for runs in by_study().values() for r in runs)],
            [_MACHINES],
        )

    def _judge(self, figure: str, name: str) -> Job:
        claims = {n: claim for n, claim in self.general.claims.items() if claim.figure == figure}
        read = [claim.evidence.table for claim in claims.values() if claim.evidence]
        # Only those that it names, so that one figure does not train its whole study.
        controls = {
            n: self.general.positive_controls[n] for c in claims.values() for n in c.controls
        }
        checked = self._paths_behind(controls)
        outputs = {ledger: _ledger_path(ledger, figure) for ledger in LEDGERS}

        def arguments() -> dict[str, Any]:
            return {
                "give_verdicts": self.general.verdicts,
                "cases": {key: self._case(key, claim) for key, claim in claims.items()},
                "controls": controls,
                "checked": checked,
                **outputs,
            }

        return self._reading(
            name,
            "gatedloops.statistics.ledger:judge",
            arguments,
            [self.tabulating(table) for table in [*read, *checked] if table in self.tables],
            list(outputs.values()),
        )

    def _case(self, name: str, claim: Claim) -> tuple[Claim, Path | None, str, str]:
        if not claim.evidence or (table := claim.evidence.table) not in self.tables:
            return claim, None, "", ""
        device = self.studies[table.partition("/")[0]].device
        protocol = protocol_of(name, claim, self.tables[table], self.entries, device)
        if not has_shipped_controls(claim, self.general.positive_controls):
            protocol = "modified"
        return claim, self.table_path(table), self.studies[_study_of(table)].scale, protocol

    def _join(self, ledger: str, name: str) -> Job:
        tests = [n for n, t in self.tables.items() if t.has_tests and ledger == "statistics"]
        after = [f"judge/{figure}" for figure in self.judged] + list(map(self.tabulating, tests))
        paths = [_ledger_path(ledger, f) for f in self.judged] + list(map(self.table_path, tests))
        output = Path(f"results/{ledger}.csv")
        arguments = {"parts": paths, "output": output, "columns": LEDGERS[ledger]}
        job = self._reading(name, "gatedloops.store.joins:join", arguments, after, [output])
        return replace(job, read=paths)

    def _draw(self, figure: Figure, name: str) -> Job:
        tables = {key: self.table_path(key) for key in self.drawn(figure)}
        after = list(map(self.tabulating, tables))
        if figure.name in self.judged or figure.all_claims:
            after.append(f"judge/{figure.name}" if figure.name in self.judged else "join/claims")
            tables["claims"] = self._recipes[after[-1]]().outputs[0]
        for other in figure.claims_of:
            after.append(f"judge/{other}")
            tables[f"claims/{other}"] = _ledger_path("claims", other)
        arguments = {"figure": figure, "code": code_digest(figure.module), "tables": tables}
        function = "gatedloops.plotting.render:render"
        return self._reading(name, function, arguments, after, figure.outputs)

    def _typeset(self, name: str) -> Job:
        after = [*map(self.tabulating, self._written), "join/claims", "machines"]
        after += [f"draw/{figure}" for figure in self.figures]
        arguments = {
            "text": digest({key: file_digest(path) for key, path in sources().items()}),
            "captions": {key: figure.caption for key, figure in self.figures.items()},
            "studies": {key: study.model_dump(mode="json") for key, study in self.studies.items()},
            "files": [self._recipes[before]().outputs[0] for before in after],
            "output": MANUSCRIPT,
            "supplement": SUPPLEMENT,
            "machines": _MACHINES,
        }
        function = "gatedloops.article.typeset:typeset"
        return self._reading(name, function, arguments, after, [MANUSCRIPT, SUPPLEMENT])

    def _review(self, name: str) -> Job:
        arguments = {"changes": self.configuration.changes, "prune": name == "prune"}
        return Job(name, "gatedloops.pipeline.inventory:review", arguments)

    def _reference(self, name: str) -> Job:
        used = {self.entries[r].condition for r in with_ancestors(_runs_of(self.tables.values()))}
        arguments = {"studies": list(self.studies), "used": sorted(used)}
        makers = self.supply.makers(_runs_of(self.supply.made.values()))
        return Job(name, "gatedloops.pipeline.reference:report", arguments, makers)


def _runs_of(tables: Iterable[Table]) -> Iterator[Run]:
    return (run for table in tables for run in table.runs)


def _study_of(table: str) -> str:
    return table.partition("/")[0]


def _ledger_path(ledger: str, figure: str) -> Path:
    return Path("results", ledger, f"{figure}.csv")
