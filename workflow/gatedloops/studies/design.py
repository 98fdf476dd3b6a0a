"""How a study says which runs it needs and which tables they make."""

import copy
from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import Field, ValidationError

from gatedloops.schema import Count, Settings, Whole
from gatedloops.training.optimiser import Device

Scale = Literal["laptop", "paper"]
SeedCount = Annotated[Count, Field(le=1000)]

ARMS = ("additive", "multiplicative")
"""The two couplings that Zhang et al. compare."""

FIRST_PILOT_SEED = 2**32
"""Past any seed that can be reported."""


@dataclass(frozen=True, eq=False)
class Run:
    """One call of `function(workspace, **settings)`, which returns tables by name.

    `function` is `gatedloops.studies.<study>.<train or evaluate>:<name>`. `labels` become columns.
    `seconds` (on one core) and `memory_mb` are rough; they only size jobs. A `joint` function takes
    a list of workspaces, and returns tables for each; on a GPU it gets several seeds at once.
    """

    function: str
    settings: Mapping[str, Any]
    seed: int
    seconds: float
    memory_mb: float = 1000
    labels: Mapping[str, Any] = field(default_factory=dict)
    datasets: Sequence[str] = ()
    parents: Mapping[str, "Run"] = field(default_factory=dict)
    joint: bool = False

    @property
    def stage(self) -> str:
        return self.function.partition(":")[0].rpartition(".")[2]


@dataclass(frozen=True)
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
    """

    builds_on: ClassVar[str | None] = None

    scale: Scale
    seeds: SeedCount
    first_seed: Annotated[Whole, Field(ge=0, lt=2**31)]

    @property
    def seed_list(self) -> range:
        return range(self.first_seed, self.first_seed + self.seeds)

    def changed(self, changes: Mapping[str, Any]) -> Self:
        return self.model_validate(merge(self.model_dump(), changes))

    @abstractmethod
    def tables(self, device: Device) -> dict[str, Table]:
        """Each becomes results/<study>/<scale>/<name>.csv."""


def pilot_seeds(count: int) -> range:
    return range(FIRST_PILOT_SEED, FIRST_PILOT_SEED + count)


def first_fault(error: ValidationError, place: str) -> ValueError:
    """For settings that are validated only after merging. It names the key, under `place`."""
    fault = error.errors()[0]
    reason = "unknown key" if fault["type"] == "extra_forbidden" else fault["msg"]
    return ValueError(f"{'.'.join(map(str, [place, *fault['loc']]))}: {reason}")


def merge(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """Apply `changes` key by key, at every depth."""
    merged = copy.deepcopy(dict(base))
    for key, value in changes.items():
        value = None if value in ("null", "None") else value  # --config leaves these as text
        if isinstance(merged.get(key), Mapping) and isinstance(value, Mapping | None):
            value = merge(merged[key], value or {})
        merged[key] = value
    return merged
