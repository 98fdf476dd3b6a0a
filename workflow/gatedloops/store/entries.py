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
    """Everything that decides a run's result. Parents are runs of the same seed."""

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
