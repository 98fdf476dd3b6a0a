"""Every job that the settings call for, under the names that the rules look up."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from gatedloops.article.sources import sources
from gatedloops.data.catalogue import prepared_path
from gatedloops.errors import InputError
from gatedloops.files import file_digest
from gatedloops.pipeline import config
from gatedloops.pipeline.job import Job
from gatedloops.pipeline.protocols import protocol_of
from gatedloops.pipeline.runs import Entries, pack, with_ancestors
from gatedloops.plotting.catalogue import Figure, all_figures
from gatedloops.statistics.claims import LEDGERS, Claim
from gatedloops.store.calls import code_of
from gatedloops.store.digests import code_digest, digest
from gatedloops.studies.design import Run, Table

MANUSCRIPT = Path("manuscript/manuscript.pdf")


class Plan:
    """Tables are named `<study>/<table>`."""

    def __init__(self, configuration: config.Configuration) -> None:
        self.general, self.entries = configuration.general, Entries(configuration.general)
        self._configuration = configuration
        self._everything = {
            f"{name}/{key}": table
            for name, study in configuration.studies.items()
            for key, table in study.tables(self.general.device).items()
        }
        wanted = {
            name: self._without_skipped(name, table) for name, table in self._everything.items()
        }
        self.tables = {name: table for name, table in wanted.items() if table.runs}
        running = set(map(_study_of, self.tables))
        self.studies = {n: study for n, study in configuration.studies.items() if n in running}
        self.figures = {n: f for n, f in all_figures().items() if set(f.tables) <= set(self.tables)}
        self.judged = list(dict.fromkeys(claim.figure for claim in self.general.claims.values()))
        self._producers = pack(self.tables, self.entries)
        self._writers: dict[Path, Job] = {}
        self.jobs = {job.name: job for job in self._jobs()}

    def stages(self) -> dict[tuple[str, str], float]:
        """The seconds of the longest job, for each (study, stage) that has any."""
        jobs = sorted(self._producers.values(), key=lambda job: job.seconds)
        return {(job.stamp.parts[-3], job.stamp.parts[-2]): job.seconds for job in jobs}

    def table_path(self, name: str) -> Path:
        study, table = name.split("/")
        return Path("results", study, self.studies[study].scale, f"{table}.csv")

    def study_outputs(self, study: str) -> list[Path]:
        """With the stamps of its runs, so that any which were deleted are made again."""
        tables = [self.table_path(name) for name in self.tables if _study_of(name) == study]
        figures = [f for f in self.figures.values() if study in map(_study_of, self._drawn(f))]
        stamps = {j.stamp for folder, j in self._producers.items() if folder.parts[-3] == study}
        return tables + sorted(stamps) + [path for figure in figures for path in figure.outputs]

    def _without_skipped(self, name: str, table: Table) -> Table:
        def wanted(run: Run) -> bool:
            return not any(self.general.skips(d) for r in with_ancestors([run]) for d in r.datasets)

        if not self.general.skip:
            return table
        skipped = self._configuration.skips(_study_of(name))
        return replace(table, runs=[] if skipped else list(filter(wanted, table.runs)))

    def _drawn(self, figure: Figure) -> list[str]:
        return [name for name in figure.tables + figure.optional_tables if name in self.tables]

    def _jobs(self) -> Iterator[Job]:
        for name, dataset in self.general.datasets.items():
            arguments = {"name": name, "dataset": dataset, "folder": self.general.data_folder}
            stem = prepared_path(name, dataset).stem
            yield Job(f"download/{stem}", "gatedloops.data.fetch:download", arguments)
        yield from self._producers.values()
        yield from map(self._tabulate, self.tables)
        yield from map(self._judge, self.judged)
        for ledger, columns in LEDGERS.items():
            paths = [_ledger_path(ledger, figure) for figure in self.judged]
            if ledger == "statistics":
                paths += [self.table_path(n) for n, table in self.tables.items() if table.has_tests]
            parts = [(path, dict[str, str]()) for path in paths]
            arguments = {"parts": parts, "output": f"results/{ledger}.csv", "columns": columns}
            job = self._reading(f"join/{ledger}", "gatedloops.store.joins:join", arguments, paths)
            yield self._writing(job, Path(f"results/{ledger}.csv"))
        yield from map(self._draw, self.figures.values())
        yield self._typeset()
        for target in ("runs", "prune"):
            arguments = {"changes": self._configuration.changes, "prune": target == "prune"}
            yield Job(target, "gatedloops.pipeline.inventory:review", arguments)

    def _reading(
        self, name: str, function: str, arguments: dict[str, Any], paths: list[Path]
    ) -> Job:
        return Job(name, function, arguments, paths, after=[self._writers[path] for path in paths])

    def _writing(self, job: Job, *outputs: Path) -> Job:
        self._writers |= dict.fromkeys(outputs, job)
        return job

    def _tabulate(self, name: str) -> Job:
        table, output = self.tables[name], self.table_path(name)
        folders = [self.entries[run].folder for run in table.runs]
        parts = [
            (folder / f"{table.part}.csv", {**run.labels, "seed": run.seed})
            for folder, run in zip(folders, table.runs, strict=True)
        ]
        arguments: dict[str, Any] = {"parts": parts, "output": output}
        if function := table.summary:
            arguments |= {
                "function": function,
                "code": code_of(function),
                "settings": table.settings,
            }
        job = Job(
            f"tabulate/{output.relative_to('results').with_suffix('').as_posix()}",
            f"gatedloops.store.joins:{'summarise' if table.summary else 'join'}",
            arguments,
            [self._producers[folder].stamp for folder in folders],
        )
        return self._writing(job, output)

    def _judge(self, figure: str) -> Job:
        claims = {n: claim for n, claim in self.general.claims.items() if claim.figure == figure}
        cases = {name: self._case(name, claim) for name, claim in claims.items()}
        outputs = {ledger: _ledger_path(ledger, figure) for ledger in LEDGERS}
        job = self._reading(
            f"judge/{figure}",
            "gatedloops.statistics.ledger:judge",
            {"cases": cases, "give_verdicts": self.general.verdicts, **outputs},
            [table for _, table, _, _ in cases.values() if table],
        )
        return self._writing(job, *outputs.values())

    def _case(self, name: str, claim: Claim) -> tuple[Claim, Path | None, str, str]:
        evidence = claim.evidence
        if evidence and evidence.table not in self._everything:
            raise InputError(f"Bad settings:\n  claims.{name}.evidence.table: no {evidence.table}")
        if not evidence or evidence.table not in self.tables:
            return claim, None, "", ""
        scale = self.studies[_study_of(evidence.table)].scale
        return (
            claim,
            self.table_path(evidence.table),
            scale,
            protocol_of(evidence, self.tables[evidence.table], self.entries),
        )

    def _draw(self, figure: Figure) -> Job:
        tables = {name: self.table_path(name) for name in self._drawn(figure)}
        if figure.name in self.judged:
            tables["claims"] = _ledger_path("claims", figure.name)
        elif figure.all_claims:
            tables["claims"] = Path("results/claims.csv")
        arguments = {"figure": figure, "code": code_digest(figure.module), "tables": tables}
        function = "gatedloops.plotting.render:render"
        job = self._reading(f"draw/{figure.name}", function, arguments, list(tables.values()))
        return self._writing(job, figure.file("pdf"))

    def _typeset(self) -> Job:
        files = [self.table_path(name) for name in self.tables] + [Path("results/claims.csv")]
        files += [figure.file("pdf") for figure in self.figures.values()]
        texts = {name: file_digest(path) for name, path in sources().items()}
        arguments = {
            "text": digest(texts),
            "captions": {name: figure.caption for name, figure in self.figures.items()},
            "studies": {
                name: study.model_dump(mode="json") for name, study in self.studies.items()
            },
            "files": files,
            "output": MANUSCRIPT,
        }
        return self._reading("typeset", "gatedloops.article.typeset:typeset", arguments, files)


def _study_of(table: str) -> str:
    return table.partition("/")[0]


def _ledger_path(ledger: str, figure: str) -> Path:
    return Path("results", ledger, f"{figure}.csv")
