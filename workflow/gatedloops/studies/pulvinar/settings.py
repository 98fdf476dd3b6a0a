"""The conditions of the three-area circuit."""

from functools import partial
from typing import Any, Self

from pydantic import ValidationError, model_validator

from gatedloops.models.architecture import Activation
from gatedloops.schema import NonNegative, Several, limit
from gatedloops.studies.controls import Controlled, control_tables
from gatedloops.studies.design import Run, SeedCount, Table, first_fault, merge
from gatedloops.studies.pulvinar.condition import Anatomy, PulvinarCondition
from gatedloops.studies.pulvinar.probes import Decoding, Geometry
from gatedloops.tasks.protocol import SelectionTask
from gatedloops.training.course import Course
from gatedloops.training.optimiser import Device

_MODULE = "gatedloops.studies.pulvinar"
_COUPLINGS = ("vanilla", "additive", "multiplicative")


class Pulvinar(Controlled):
    """`activated` and `suppressed` scale the pulvinar's output.

    `other_anatomy` has the changes to `anatomy` under the `other_activations`, for every coupling.
    """

    task: SelectionTask
    anatomy: Anatomy
    course: Course
    other_activations: Several[Activation]
    other_anatomy: dict[str, Any]
    comparison_max_seeds: SeedCount | None
    geometry: Geometry
    decoding: Decoding
    decoding_max_seeds: SeedCount | None
    activated: NonNegative
    suppressed: NonNegative

    @model_validator(mode="after")
    def _check(self) -> Self:
        try:
            Anatomy.model_validate(merge(self.anatomy.model_dump(), self.other_anatomy))
        except ValidationError as error:
            raise first_fault(error, "other_anatomy") from None
        course = self.course
        trials = max(
            course.criterion.trials,
            course.optimiser.batch_size,
            self.geometry.trials,
            self.decoding.trials,
        )
        limit(
            trials * 2 * self.anatomy.units * self.task.steps, 200_000_000, "trials × units × steps"
        )
        return self

    def condition(self, coupling: str, **anatomy: Any) -> PulvinarCondition:
        ungated = {"gate": "linear"} if coupling in ("vanilla", "additive") else {}
        changed = merge(self.anatomy.model_dump(), anatomy | ungated)
        own = {"task": self.task, "coupling": coupling, "anatomy": changed}
        return PulvinarCondition.model_validate(dict(self.course) | own)

    def training(
        self,
        device: Device,
        coupling: str,
        most: int | None,
        variant: str = "primary",
        **anatomy: Any,
    ) -> list[Run]:
        condition = self.condition(coupling, **anatomy)
        labels = {
            "variant": variant,
            "activation": condition.anatomy.activation,
            "coupling": coupling,
        }
        usual = 3000 if condition.anatomy.activation == "tanh" else 6000
        updates = min(self.course.criterion.max_updates, usual)
        seconds = updates * (2e-3 + 2.5e-7 * self.anatomy.units**2)
        settings = {"condition": condition, "device": device}
        return [
            Run(f"{_MODULE}.train:train", settings, s, seconds, labels=labels, joint=True)
            for s in self.seed_list[:most]
        ]

    def tables(self, device: Device) -> dict[str, Table]:
        train = partial(self.training, device)

        def measure(
            function: str, network: Run, seconds: float, labels: Any = None, **settings: Any
        ) -> Run:
            return Run(
                f"{_MODULE}.evaluate:{function}",
                {"task": self.task, **settings},
                network.seed,
                seconds,
                memory_mb=1400,
                labels={**network.labels, **(labels or {})},
                parents={"network": network},
            )

        gated, few, own = train("multiplicative", None), self.comparison_max_seeds, self.anatomy
        arms = [run for coupling in _COUPLINGS[:2] for run in train(coupling, few)] + gated
        for activation in dict.fromkeys(a for a in self.other_activations if a != own.activation):
            changes = self.other_anatomy | {"activation": activation}
            arms += [run for c in _COUPLINGS for run in train(c, few, **changes)]
        taus = {"ppc": {"tau_ms": own.pfc.tau_ms}, "pfc": {"tau_ms": own.ppc.tau_ms}}
        swapped = train("multiplicative", self.decoding_max_seeds, "swapped", **taus)
        gains = {"usual": 1.0, "activated": self.activated, "suppressed": self.suppressed}
        cases = [(run, state) for run in gated[: self.decoding_max_seeds] for state in gains]
        decoded = [
            measure(
                "decode",
                run,
                2.0 * self.decoding.repeats,
                {"pulvinar": state},
                gain=gains[state],
                probe=self.decoding,
            )
            for run, state in cases + [(run, "usual") for run in swapped]
        ]
        shapes, ungated = (
            [measure("geometry", run, 4, probe=self.geometry) for run in runs]
            for runs in (gated, train("vanilla", few))
        )
        planted = measure("plant", gated[0], 4, decoding=self.decoding, geometry=self.geometry)
        controls = self.controlled(lambda coupling: train(coupling, few))
        return {
            "runs": Table("outcome", arms + swapped),
            "decoding": Table("decoding", decoded),
            "after_cue": Table("decoding", decoded, f"{_MODULE}.summaries:after_cue"),
            **{name: Table(name, shapes + ungated) for name in ("cosines", "planes", "sweep")},
            "plane_cosines": Table(
                "planes", shapes + ungated, f"{_MODULE}.summaries:plane_cosines"
            ),
            **control_tables("pulvinar", controls, "variant", "updates"),
            "planted": Table("planted", [planted]),
            "transfer": Table("transfer", shapes),
            "gate": Table("gate", shapes),
            "gate_periods": Table("gate", shapes, f"{_MODULE}.summaries:gate_periods"),
        }


STUDY = Pulvinar
