"""The base of all settings, and the kinds of number that they share."""

from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field


def _refuse_truth_value(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("expected a number, but YAML reads yes, no, on and off as truth values")
    return value


Real = Annotated[float, BeforeValidator(_refuse_truth_value)]
Whole = Annotated[int, BeforeValidator(_refuse_truth_value)]
Positive = Annotated[Real, Field(gt=0)]
NonNegative = Annotated[Real, Field(ge=0)]
Count = Annotated[Whole, Field(ge=1)]


class Settings(BaseModel):
    """Immutable values. An unknown key is an error."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, allow_inf_nan=False, validate_default=True, defer_build=True
    )


MOST_INPUT_SPIKES = 100_000_000
"""Held at once. Each takes about 25 bytes while it is drawn."""


def limit(size: float, most: int, what: str) -> None:
    """For a product of settings that decides how much memory a job needs."""
    if size > most:
        raise ValueError(f"{what} is {size:,.0f} values, past the limit of {most:,}")


def _rising(ends: tuple[float, float]) -> tuple[float, float]:
    if ends[0] >= ends[1]:
        raise ValueError("expected the lower end first")
    return ends


Band = Annotated[tuple[Positive, Positive], AfterValidator(_rising)]


def _as_list(value: Any) -> Any:
    if value is None:
        return []
    return value if isinstance(value, list | tuple) else [value]


Item = TypeVar("Item")
Several = Annotated[list[Item], Field(max_length=1000), BeforeValidator(_as_list)]
"""A list, which may be typed as one value or left empty."""

Sweep = Annotated[
    Several[Item],
    Field(min_length=1),
    AfterValidator(lambda values: sorted(set(values))),
]
"""Values to try. Their order does not count."""
