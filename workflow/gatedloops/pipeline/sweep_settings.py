"""An entry under the setting `sweeps`."""

from typing import Annotated, Any, Self

from pydantic import Field, StringConstraints, model_validator

from gatedloops.schema import Settings, Several, Whole
from gatedloops.studies.design import SeedCount

SweepName = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]*$", max_length=60)]
Values = Annotated[Several[Any], Field(min_length=1, max_length=1000)]


class SweepSettings(Settings):
    """`set` holds at every point of the grid that `vary` spans. Keys may be dotted."""

    study: str
    seeds: SeedCount = 5
    first_seed: Annotated[Whole, Field(ge=0, lt=2**31)] | None = None
    set: dict[str, Any] = Field(default_factory=dict)
    vary: Annotated[dict[str, Values], Field(min_length=1)]

    @property
    def arm(self) -> str:
        """The varied key whose values are compared."""
        return "coupling" if len(self.vary.get("coupling", ())) > 1 else next(iter(self.vary))

    @model_validator(mode="after")
    def _check(self) -> Self:
        for key, values in self.vary.items():
            if key in self.set:
                raise ValueError(f"{key} is both set and varied")
            if repeated := [value for k, value in enumerate(values) if value in values[:k]]:
                raise ValueError(f"vary.{key} has {repeated[0]} twice")
        return self
