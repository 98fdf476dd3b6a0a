"""A run's identity and its place in the store."""

from functools import cached_property
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from gatedloops.store.digests import digest

STORE = Path("results/store")
RECORD = "run.json"
FORMAT = 1


class Entry(BaseModel, frozen=True):
    """Everything that decides a run's result.

    A parent is named by its condition if it has the same seed, and otherwise by its folder.
    """

    function: str
    code: str
    settings: dict[str, Any]
    datasets: dict[str, str]
    parents: dict[str, str]
    seed: int

    @property
    def study(self) -> str:
        return self.function.split(".")[2]

    @cached_property
    def condition(self) -> str:
        """`<study>/<digest>`, shared by all seeds."""
        return f"{self.study}/{digest(self.model_dump(exclude={'seed'}))}"

    @cached_property
    def folder(self) -> Path:
        return STORE / self.condition / str(self.seed)

    def named_by(self, seed: int) -> str:
        """As the parent of a run of that seed."""
        return self.condition if seed == self.seed else f"{self.condition}/{self.seed}"

    def parent_folders(self) -> dict[str, Path]:
        return {
            role: STORE / name / (str(self.seed) if name.count("/") == 1 else "")
            for role, name in self.parents.items()
        }
