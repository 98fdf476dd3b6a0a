"""Further couplings, such as a user's own, beside the two published ones."""

from collections.abc import Callable

from gatedloops.schema import Several
from gatedloops.studies.design import ARMS, Run, Study, Table
from gatedloops.training.couplings import CouplingName


class Controlled(Study):
    """A study of the gated circuit. Its `controls` change no table of the replication."""

    controls: Several[CouplingName]

    def controlled(self, runs_of: Callable[[str], list[Run]]) -> list[Run]:
        """The runs of both arms and of every control. There are none without a control."""
        couplings = dict.fromkeys([*ARMS, *self.controls]) if self.controls else {}
        return [run for coupling in couplings for run in runs_of(coupling)]


def control_tables(study: str, runs: list[Run], by: str, measure: str) -> dict[str, Table]:
    """Each run's outcome, and each coupling against the multiplicative one."""
    compare = "gatedloops.statistics.comparisons:compare"
    settings = {"figure": f"{study}_controls", "by": [by], "measure": measure}
    return {
        "controls": Table("outcome", runs),
        "control_ratios": Table("outcome", runs, compare, settings, has_tests=True),
    }
