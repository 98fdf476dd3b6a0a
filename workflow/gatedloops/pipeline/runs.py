"""The identity of the runs that studies ask for."""

from collections.abc import Iterable, Iterator, Mapping

from pydantic_core import to_jsonable_python

from gatedloops.data.catalogue import Dataset, by_name
from gatedloops.store.entries import Entry
from gatedloops.store.revisions import version_of
from gatedloops.studies.design import Run


class Entries(dict[Run, Entry]):
    def __init__(self, datasets: Mapping[str, Dataset]) -> None:
        self.datasets = datasets
        self._first: dict[tuple[object, ...], Entry] = {}

    def __missing__(self, run: Run) -> Entry:
        """Seeds mostly share the very objects of their settings, which are then digested once."""
        parents = {role: self[p].named_by(run.seed) for role, p in run.parents.items()}
        objects = map(id, (*run.settings.values(), *run.datasets))  # their runs keep them alive
        key = (run.function, *run.settings, *objects, *parents.items())
        if first := self._first.get(key):
            self[run] = entry = first.for_seed(run.seed)
            return entry
        self[run] = self._first[key] = entry = Entry.model_construct(
            function=run.function,
            **version_of(run.function)._asdict(),
            settings=to_jsonable_python(run.settings),
            datasets={
                name: data.digest for name, data in by_name(run.datasets, self.datasets).items()
            },
            parents=parents,
            seed=run.seed,
        )
        return entry


def with_ancestors(runs: Iterable[Run]) -> Iterator[Run]:
    """Parents come before their children. Equal runs that are different objects all come."""
    seen: set[Run] = set()

    def visit(each: Iterable[Run]) -> Iterator[Run]:
        for run in each:
            if run not in seen:
                seen.add(run)
                if run.parents:
                    yield from visit(run.parents.values())
                yield run

    return visit(runs)
