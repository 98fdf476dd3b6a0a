"""What a `claims.yaml` says of a claim, and of a positive control."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from gatedloops.schema import Positive, Real, Settings, Several
from gatedloops.statistics.labels import meaning

Selection = dict[str, bool | float | str]
Test = Literal["rank_sum", "signed_rank", "paired_t", "spearman"]
Contrast = Literal["difference", "ratio"]
Fidelity = Literal["as published", "gaps filled", "departed"]

LABELS = ("fidelity", "fidelity_note", "search", "controls")
"""The columns that say how a claim was tested, which other comparisons lack."""

LEDGERS = {
    "claims": [
        *("claim", "figure", "published", "ours", "low", "high", "n", "n_censored", "test", "q"),
        *("scale", "protocol", "verdict", "statement", "unit", "margin"),
        *("estimand", "p", "bound", "n_lost", "smallest_effect", "reason"),
        *LABELS,
    ],
    "statistics": [
        *("claim", "figure", "groups", "n", "test", "statistic", "p", "q", "effect", "low", "high"),
        *("estimand", "bound", "n_censored", "n_lost"),
    ],
}
"""The columns of results/claims.csv and results/statistics.csv."""

Name = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]*$")]


def described(selection: Selection) -> str:
    return " ".join(f"{key}={value}" for key, value in selection.items())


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
        return any(
            all(key not in labels or meaning(labels[key]) == meaning(v) for key, v in arm.items())
            for arm in self.arms
        )

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.versus is None:
            return self
        if self.against:
            raise ValueError("give one of versus and against")
        if all(str(self.where.get(key)) == str(v) for key, v in self.versus.items()):
            raise ValueError("versus changes nothing in where, so both arms are the same rows")
        return self


class PositiveControl(Settings):
    """A check that a model does its task, or that a measure finds an effect that must be there.

    Its value is the `summary` of the rows that `evidence` selects, or with `versus` of each unit's
    difference between the arms. An undefined row counts as the worst possible.
    """

    shows: str
    evidence: Evidence
    summary: Literal["mean", "median", "min", "max"] = "mean"
    at_least: Real | None = None
    at_most: Real | None = None

    @property
    def threshold(self) -> float:
        (given,) = (limit for limit in (self.at_least, self.at_most) if limit is not None)
        return given

    @model_validator(mode="after")
    def _check(self) -> Self:
        if (self.at_least is None) == (self.at_most is None):
            raise ValueError("give one of at_least and at_most")
        if self.evidence.against or self.evidence.finished:
            raise ValueError("a control's evidence takes neither against nor finished")
        return self


class Claim(Settings):
    """A statement of a source, with what decides it.

    A `private` one rests on data that is not public, and is tested only if a user supplies it.
    With `size_needs_protocol`, the published size says nothing about a shorter or smaller run.
    `fidelity_note` says what was filled in or departed from, and `search` names the record, in
    docs/searches/, of the search that came before a departure. `controls` are positive controls.
    """

    figure: Name
    statement: str
    kind: Literal["value", "no_difference", "comparison", "occurrence"] = "value"
    private: bool = False
    size_needs_protocol: bool = False
    evidence: Evidence | None = None
    published: Real | None = None
    unit: str = ""
    margin: Positive | None = None
    margin_percent: Positive | None = None
    smallest_effect: Positive | Literal["sd"] | None = None
    summary: Literal["mean", "median"] | None = None
    test: Test | None = None
    effect: Contrast = "difference"
    direction: Literal["greater", "less"] | None = None
    family: str = "published"
    fidelity: Fidelity | None = None
    fidelity_note: str = ""
    search: Name | None = None
    controls: Several[Name] = Field(default_factory=list)

    @property
    def null(self) -> float:
        """The effect when the arms do not differ."""
        return 1.0 if self.effect == "ratio" else 0.0

    @property
    def sign(self) -> int:
        """The side of `null` on which a comparison puts the effect."""
        return -1 if self.direction == "less" else 1

    @property
    def centre(self) -> float:
        return self.null if self.published is None else self.published

    @property
    def tolerance(self) -> float | None:
        return abs(self.centre) * self.margin_percent / 100 if self.margin_percent else self.margin

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.fidelity in ("gaps filled", "departed") and not self.fidelity_note:
            raise ValueError(f"fidelity is {self.fidelity}, so fidelity_note must say how")
        evidence = self.evidence
        if evidence is None:
            if not self.private:
                raise ValueError("evidence is missing, so nothing could decide this claim")
            return self
        if self.kind == "occurrence":
            self._check_occurrence(evidence)
            return self
        if (self.test == "spearman") != bool(evidence.against):
            raise ValueError("the spearman test and evidence.against go together")
        two_samples = self.test or self.kind != "value" or self.effect == "ratio"
        if two_samples and not (evidence.versus or evidence.against):
            raise ValueError("this claim compares two arms, so it needs evidence.versus")
        self._check_estimand()
        if self.kind == "comparison":
            self._check_comparison()
        else:
            self._check_margin()
        return self

    def _check_occurrence(self, evidence: Evidence) -> None:
        others = (self.test, self.direction, self.published, self.tolerance, self.summary)
        if any((*others, evidence.versus, evidence.against, evidence.finished)):
            raise ValueError("an occurrence counts the seeds of one arm, and has no test or margin")
        if self.smallest_effect == "sd" or (self.smallest_effect or 0) >= 100:
            raise ValueError("the smallest_effect of an occurrence is a percentage of seeds")

    def _check_estimand(self) -> None:
        fixed = {"rank_sum": "median", "signed_rank": "median", "paired_t": "mean"}
        if self.test and self.summary not in (None, fixed.get(self.test)):
            raise ValueError(f"{self.test} does not test a {self.summary}; leave summary out")
        if self.test == "spearman" and (self.effect == "ratio" or abs(self.centre) > 1):
            raise ValueError("the effect of spearman is a correlation, between -1 and 1")
        if self.effect == "ratio" and self.centre <= 0:
            raise ValueError("a published ratio must be above 0")

    def _check_comparison(self) -> None:
        if not (self.test and self.direction):
            raise ValueError("a comparison needs a test and a direction")
        if self.margin or self.margin_percent:
            raise ValueError("a comparison has no margin; published is its least size")
        if self.published is not None and self.sign * (self.published - self.null) <= 0:
            raise ValueError(
                f"with direction {self.direction}, published must be {self.direction} than "
                f"{self.null:g}, not {self.published:g}"
            )
        size = self.smallest_effect
        if size and self.published is not None:
            raise ValueError("give one of published and smallest_effect")
        if self.effect == "ratio" and size and (size == "sd" or size <= 1):
            raise ValueError("the smallest_effect of a ratio is a factor above 1")

    def _check_margin(self) -> None:
        if bool(self.margin) == bool(self.margin_percent):
            raise ValueError("give one of margin and margin_percent")
        if self.kind == "value" and self.published is None:
            raise ValueError("a value needs its published size")
        if not self.tolerance:
            raise ValueError("a percentage of 0 is no margin; give margin instead")
        if self.direction or self.smallest_effect:
            raise ValueError("direction and smallest_effect need kind: comparison")
