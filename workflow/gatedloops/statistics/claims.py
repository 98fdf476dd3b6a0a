"""What config/claims.yaml says of a claim."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from gatedloops.schema import Positive, Real, Settings

Selection = dict[str, bool | float | str]

LEDGERS = {
    "claims": [
        *("claim", "figure", "published", "ours", "low", "high", "n", "n_censored", "test", "q"),
        *("scale", "protocol", "verdict", "statement", "unit", "margin"),
    ],
    "statistics": [
        *("claim", "figure", "groups", "n", "test", "statistic", "p", "q", "effect", "low", "high")
    ],
}
"""The columns of results/claims.csv and results/statistics.csv."""

Name = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]*$")]


class Evidence(Settings):
    """Column `measure` in the rows of `table` that match `where`, which has one row a `unit`.

    With `versus`, the second arm is the rows that match `where` after these changes to it. With
    `against`, the second sample is that column of the same rows. A run whose `finished` column is
    false is censored at its value.
    """

    table: Annotated[str, Field(pattern=r"^\w+/\w+$")]
    measure: str
    where: Selection = Field(default_factory=dict)
    versus: Selection | None = None
    against: str | None = None
    finished: str | None = None
    unit: str = "seed"

    @property
    def arms(self) -> list[Selection]:
        return [self.where] + ([{**self.where, **self.versus}] if self.versus else [])

    def covers(self, labels: Mapping[str, Any]) -> bool:
        """Whether a run with these labels can have rows in either arm."""
        return any(all(labels.get(key, v) == v for key, v in arm.items()) for arm in self.arms)


class Claim(Settings):
    """A claim without `evidence` is one that no condition of the pipeline tests.

    A `private` one rests on data that is not public, and is tested only if a user supplies it.
    With `size_needs_protocol`, the published size says nothing about a shorter or smaller run.
    """

    figure: Name
    statement: str
    kind: Literal["value", "no_difference", "comparison"] = "value"
    private: bool = False
    size_needs_protocol: bool = False
    evidence: Evidence | None = None
    published: Real | None = None
    unit: str = ""
    margin: Positive | None = None
    margin_percent: Positive | None = None
    summary: Literal["mean", "median"] = "mean"
    test: Literal["rank_sum", "signed_rank", "paired_t", "spearman"] | None = None
    effect: Literal["difference", "ratio"] = "difference"
    direction: Literal["greater", "less"] | None = None
    family: str = "published"

    @property
    def null(self) -> float:
        """The effect when the arms do not differ."""
        return 1.0 if self.effect == "ratio" else 0.0

    @property
    def centre(self) -> float:
        return self.null if self.published is None else self.published

    @property
    def tolerance(self) -> float | None:
        return abs(self.centre) * self.margin_percent / 100 if self.margin_percent else self.margin

    @model_validator(mode="after")
    def _check(self) -> Self:
        evidence = self.evidence
        if evidence is None:
            return self
        if self.kind == "comparison" and not (self.test and self.direction):
            raise ValueError("a comparison needs a test and a direction")
        if self.kind != "comparison" and bool(self.margin) == bool(self.margin_percent):
            raise ValueError("give one of margin and margin_percent")
        if self.kind == "value" and self.published is None:
            raise ValueError("a value needs its published size")
        if (self.test == "spearman") != bool(evidence.against):
            raise ValueError("the spearman test and evidence.against go together")
        two_samples = self.test or self.kind == "no_difference" or self.effect == "ratio"
        if two_samples and not (evidence.versus or evidence.against):
            raise ValueError("this claim compares two arms, so it needs evidence.versus")
        return self
