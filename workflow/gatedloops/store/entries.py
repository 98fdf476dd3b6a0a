"""A run's identity and its name in the store."""

from functools import cached_property
from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel

from gatedloops.store.digests import digest
from gatedloops.store.revisions import study_of

STORE = Path("results/store")
RECORD = "run.json"
FORMAT = 2


class Entry(BaseModel, frozen=True):
    """Everything that decides a run's result, and the `function` and `code` that compute it today.

    A parent is named by its condition if it has the same seed, and otherwise by its name.
    """

    function: str
    code: str
    revision: str
    settings: dict[str, Any]
    datasets: dict[str, str]
    parents: dict[str, str]
    seed: int

    @cached_property
    def condition(self) -> str:
        """`<study>/<digest>`, shared by all seeds."""
        identity = [self.revision, self.settings, self.datasets, self.parents]
        return f"{study_of(self.function)}/{digest(identity)}"

    @cached_property
    def name(self) -> str:
        return f"{self.condition}/{self.seed}"

    def for_seed(self, seed: int) -> Self:
        """Another run of this condition, whose digest need not be taken again."""
        known = {"condition": self.condition, "name": f"{self.condition}/{seed}"}
        return self.model_copy(update={"seed": seed, **known})

    def named_by(self, seed: int) -> str:
        """As the parent of a run of that seed."""
        return self.condition if seed == self.seed else self.name

    def parent_names(self) -> dict[str, str]:
        return {
            role: f"{name}/{self.seed}" if name.count("/") == 1 else name
            for role, name in self.parents.items()
        }
