"""How a study says which runs it needs and which tables they make."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from pydantic import Field

from gatedloops.learning.optimiser import Device
from gatedloops.schema import Count, Settings, Whole

Scale = Literal["laptop", "paper"]
SeedCount = Annotated[Count, Field(le=1000)]


@dataclass(frozen=True, eq=False)
class Run:
    """One call of `function(workspace, **settings)`, which returns tables by name.

    `function` is `gatedloops.studies.<study>.<train or evaluate>:<name>`. `labels` become columns.
    `seconds` (on one core) and `memory_mb` are rough; they only size jobs.
    """

    function: str
    settings: Mapping[str, Any]
    seed: int
    seconds: float
    memory_mb: float = 1000
    labels: Mapping[str, Any] = field(default_factory=dict)
    datasets: Sequence[str] = ()
    parents: Mapping[str, "Run"] = field(default_factory=dict)

    @property
    def stage(self) -> str:
        return self.function.partition(":")[0].rpartition(".")[2]


@dataclass(frozen=True)
class Table:
    """The tables called `part` of these runs, stacked."""

    part: str
    runs: Sequence[Run]


class Study(Settings):
    """A study's settings. `gatedloops.studies.<study>.settings` names its own `STUDY`."""

    scale: Scale
    seeds: SeedCount
    first_seed: Annotated[Whole, Field(ge=0, lt=2**31)]

    @property
    def seed_list(self) -> range:
        return range(self.first_seed, self.first_seed + self.seeds)

    @abstractmethod
    def tables(self, device: Device) -> dict[str, Table]:
        """Each becomes results/<study>/<scale>/<name>.csv."""
