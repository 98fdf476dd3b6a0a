"""What a study offers to a user's sweep. `studies/<name>/sweep.py` names its own `ARM`."""

from abc import abstractmethod
from collections.abc import Collection, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from gatedloops.errors import InputError
from gatedloops.schema import Settings
from gatedloops.studies.design import Table
from gatedloops.suggestions import not_one_of
from gatedloops.training.optimiser import Device


class Measure(NamedTuple):
    """A column. A time has a column that says whether its run `finished`, or was censored."""

    column: str
    label: str
    finished: str | None = None


class Outcome(NamedTuple):
    """The rows of `table` that match `where` are one for each seed."""

    table: Table
    measures: Sequence[Measure]
    where: Mapping[str, Any] = {}


class Arm(Settings):
    """One condition of a study. Its fields choose among the conditions that the study runs.

    A sweep may set or vary them, the study's `keys`, and the `base_keys` of the study that it
    builds on.
    """

    keys: ClassVar[tuple[str, ...]] = ()
    base_keys: ClassVar[tuple[str, ...]] = ()

    @abstractmethod
    def outcome(self, study: Any, device: Device) -> Outcome:
        """Over the study's seeds."""


UPDATES = Measure("updates", "Updates to the criterion", "converged")
ACCURACY = Measure("accuracy", "Accuracy (%)")
E_RATE = Measure("e_rate_hz", "E rate (Hz)")
I_RATE = Measure("i_rate_hz", "I rate (Hz)")
PEAK = Measure("peak_hz", "Spectral peak (Hz)")


def require_one_of(key: str, value: str, known: Collection[str]) -> None:
    if value not in known:
        raise InputError(f"{key}: {not_one_of(value, known)}")
