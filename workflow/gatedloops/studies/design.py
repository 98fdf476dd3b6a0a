"""How a study says which runs it needs and which tables they make."""

import copy
import itertools
from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import wraps
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import Field, ValidationError

from gatedloops.data.catalogue import OwnImages
from gatedloops.errors import InputError
from gatedloops.schema import Count, Settings, Whole
from gatedloops.training.optimiser import Device

Scale = Literal["laptop", "paper"]
SeedCount = Annotated[Count, Field(le=1000)]

ARMS = ("additive", "multiplicative")
"""The two couplings that Zhang et al. compare."""

FIRST_PILOT_SEED = 2**32
"""Past any seed that can be reported."""

MOST_RUNS = 200_000
"""Of one study."""

_OPTIONAL_SECTIONS = ("evidence", "versus")
"""Those that null removes."""

_planning: ContextVar[tuple[str, Iterator[int]] | None] = ContextVar("planning", default=None)


@dataclass(frozen=True, eq=False)
class Run:
    """One call of `function(workspace, **settings)`, which returns tables by name.

    `function` is `gatedloops.studies.<study>.<train or evaluate>:<name>`. `labels` become columns.
    `seconds` (on one core) and `memory_mb` are rough; they only size jobs. A `joint` function takes
    a list of workspaces, and returns tables for each; on a GPU it gets several seeds at once.
    The evidence leaves out the `unshipped` tables, which are long and which no `Table` may read.
    """

    function: str
    settings: Mapping[str, Any]
    seed: int
    seconds: float
    memory_mb: float = 1000
    labels: Mapping[str, Any] = field(default_factory=dict)
    datasets: Sequence[str | OwnImages] = ()
    parents: Mapping[str, "Run"] = field(default_factory=dict)
    joint: bool = False
    unshipped: Sequence[str] = ()

    def __post_init__(self) -> None:
        if (planning := _planning.get()) and next(planning[1]) > MOST_RUNS:
            raise InputError(
                f"{planning[0]}: seeds × conditions is past the limit of {MOST_RUNS:,} runs"
            )

    @property
    def stage(self) -> str:
        return self.function.partition(":")[0].rpartition(".")[2]


@dataclass(frozen=True, eq=False)
class Table:
    """The tables called `part` of these runs, stacked.

    `summary` names a function that turns that stack, with `settings`, into the table. If it runs
    statistical tests, `has_tests` adds its rows to results/statistics.csv.
    """

    part: str
    runs: Sequence[Run]
    summary: str | None = None
    settings: Mapping[str, Any] = field(default_factory=dict)
    has_tests: bool = False


class Study(Settings):
    """A study's settings. `gatedloops.studies.<study>.settings` names its own `STUDY`.

    A study that `builds_on` another gets that one's settings, at its own scale, as `base`.
    It gets those of the studies that it `borrows` from under their names, even if they are skipped.
    The general `device` applies to one that `gains_from_gpu`.
    """

    builds_on: ClassVar[str | None] = None
    borrows: ClassVar[tuple[str, ...]] = ()
    gains_from_gpu: ClassVar[bool] = False

    scale: Scale
    device: Device = "cpu"
    seeds: SeedCount
    first_seed: Annotated[Whole, Field(ge=0, lt=2**31)]

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if "tables" in vars(cls):
            cls.tables = _counting_runs(cls.tables)  # type: ignore[method-assign]

    @classmethod
    def others(cls) -> dict[str, str]:
        """The studies whose settings it gets, by the field that holds them."""
        return {name: name for name in cls.borrows} | (
            {"base": cls.builds_on} if cls.builds_on else {}
        )

    @property
    def seed_list(self) -> range:
        return range(self.first_seed, self.first_seed + self.seeds)

    def changed(self, changes: Mapping[str, Any]) -> Self:
        return self.model_validate(overlay(self.model_dump(), changes))

    @abstractmethod
    def tables(self, device: Device) -> dict[str, Table]:
        """Each becomes results/<study>/<scale>/<name>.csv."""


def _counting_runs(tables: Callable[..., dict[str, Table]]) -> Callable[..., dict[str, Table]]:
    """Sweeps multiply, so a study is stopped while it lists its runs, and not after."""

    @wraps(tables)
    def counted(study: Study, device: Device) -> dict[str, Table]:
        name = type(study).__module__.removesuffix(".settings").rpartition(".")[2]
        token = _planning.set((name, itertools.count(1)))
        try:
            return tables(study, device)
        finally:
            _planning.reset(token)

    return counted


def pilot_seeds(count: int) -> range:
    return range(FIRST_PILOT_SEED, FIRST_PILOT_SEED + count)


def first_fault(error: ValidationError, place: str) -> ValueError:
    """For settings that are validated only after merging. It names the key, under `place`."""
    fault = error.errors()[0]
    reason = "unknown key" if fault["type"] == "extra_forbidden" else fault["msg"]
    return ValueError(f"{'.'.join(map(str, [place, *fault['loc']]))}: {reason}")


def merge(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """Apply `changes` key by key, at every depth. A section left empty changes nothing."""
    return copy.deepcopy(overlay(base, changes))


def overlay(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """As `merge`, but the result shares its unchanged parts with the arguments."""
    merged = dict(base)
    for key, value in changes.items():
        is_empty = value is None and key not in _OPTIONAL_SECTIONS
        if isinstance(merged.get(key), Mapping) and (is_empty or isinstance(value, Mapping)):
            value = overlay(merged[key], value or {})
        merged[key] = value
    return merged
