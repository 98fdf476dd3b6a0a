"""The conditions on the integration task."""

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import Field

from gatedloops import user_code
from gatedloops.schema import Count, Positive, Sweep, Whole
from gatedloops.studies.controls import Controlled, control_tables
from gatedloops.studies.design import ARMS, Run, Table, merge
from gatedloops.studies.integration.condition import Protocol
from gatedloops.training.optimiser import Device

Pause = Annotated[Whole, Field(ge=0, le=5000)]

_MODULE = "gatedloops.studies.integration"
_PUBLISHED_RATIO = 20 / 4


class Integration(Controlled, Protocol):
    long_step_alpha: Annotated[Positive, Field(le=1)]
    delays: Sweep[Pause]
    internals_delay: Annotated[Pause, Field(ge=1)]
    embedding_components: Annotated[Count, Field(ge=2, le=100)]
    embedding_perplexity: Positive
    variance_draws: Annotated[Count, Field(ge=2, le=100_000)]

    def tables(self, device: Device) -> dict[str, Table]:
        primary = self.training("primary", {}, device)
        long_step = self.training(
            "long_step", {"architecture": {"alpha": self.long_step_alpha}}, device
        )
        quiet = self.training("noise_sd", {"task": {"noise_is": "sd"}}, device)
        uncentred = self.training("uncentred", {"centred_readout": False}, device)
        everything = primary + long_step + quiet + uncentred
        internals = self._probe("internals", primary, delay=self.internals_delay)
        both_steps = internals + self._probe("internals", long_step, delay=self.internals_delay)
        embedding = {
            "components": self.embedding_components,
            "perplexity": self.embedding_perplexity,
        }
        ratios = {
            "figure": "sensitivity",
            "by": ["variant"],
            "measure": "epochs",
            "published": _PUBLISHED_RATIO,
        }
        variance = [
            Run(
                f"{_MODULE}.evaluate:initial_variance",
                {
                    "architecture": self.architecture,
                    "coupling": coupling,
                    "draws": self.variance_draws,
                },
                seed,
                seconds=4e-4 * self.variance_draws,
                labels={"coupling": coupling},
            )
            for coupling in ARMS
            for seed in self.seed_list
        ]
        known = {"task": self.task, "delay": self.internals_delay, "alpha": self.architecture.alpha}
        planted = [
            Run(
                f"{_MODULE}.evaluate:planted",
                {**known, "gain": gain},
                seed,
                0.1,
                labels={"coupling": name},
            )
            for name, gain in {"weak": 0.2, "strong": 0.7}.items()
            for seed in self.seed_list
        ]
        controls = self.controlled(lambda name: self.training("primary", {}, device, [name]))
        summaries = f"{_MODULE}.summaries"
        return {
            "runs": Table("outcome", everything),
            "convergence": Table("outcome", primary),
            "ratios": Table(
                "outcome", everything, "gatedloops.statistics.comparisons:compare", ratios, True
            ),
            "learning": Table("learning", primary),
            "plateau": Table("plateau", primary),
            "delays": Table(
                "delays",
                self._probe("delays", primary, steps=self.delays),
                f"{summaries}:with_deviations",
            ),
            "internals": Table("measures", both_steps),
            "correlations": Table(
                "measures", internals, f"{summaries}:correlations_within", has_tests=True
            ),
            "trajectories": Table("trajectory", internals, f"{summaries}:embed", embedding),
            "jacobians": Table("jacobian", internals, f"{summaries}:embed", embedding),
            "planted": Table("measures", planted),
            "planted_trajectories": Table("trajectory", planted, f"{summaries}:embed", embedding),
            "planted_jacobians": Table("jacobian", planted, f"{summaries}:embed", embedding),
            "initial_variance": Table("variance", variance),
            **control_tables("integration", controls, "variant", "epochs"),
        }

    def training(
        self, variant: str, changes: dict[str, Any], device: Device, couplings: Sequence[str] = ARMS
    ) -> list[Run]:
        protocol = Protocol(**merge(self.model_dump(include=set(Protocol.model_fields)), changes))
        updates = self.optimiser.epochs * self.training_sequences / self.optimiser.batch_size
        return [
            Run(
                f"{_MODULE}.train:train",
                {"protocol": protocol, "coupling": user_code.pinned(coupling), "device": device},
                seed,
                seconds=updates * 5.5e-6 * self.task.length,
                labels={"variant": variant, "coupling": coupling},
            )
            for coupling in couplings
            for seed in self.seed_list
        ]

    def _probe(self, name: str, runs: list[Run], **settings: Any) -> list[Run]:
        return [
            Run(
                f"{_MODULE}.evaluate:{name}",
                {
                    "task": run.settings["protocol"].task,
                    "sequences": self.test_sequences,
                    **settings,
                },
                run.seed,
                seconds=0.1,
                labels=run.labels,
                parents={"network": run},
            )
            for run in runs
        ]


STUDY = Integration
