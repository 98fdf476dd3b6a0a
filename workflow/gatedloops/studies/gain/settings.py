"""The arms at the paper's learning rate, tuned, mistuned, and on two other kinds of task."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from gatedloops.schema import Count, Positive, Settings, Sweep
from gatedloops.studies.cognitive.settings import Cognitive
from gatedloops.studies.design import FIRST_PILOT_SEED, Run, SeedCount, Study, Table, pilot_seeds
from gatedloops.studies.gain.stages import COUPLINGS, GATED, PUBLISHED_RATE, SEARCH, tunings
from gatedloops.studies.reinforcement.settings import Reinforcement
from gatedloops.studies.spiking.condition import SpikingCondition
from gatedloops.studies.spiking.settings import Spiking
from gatedloops.suggestions import not_one_of
from gatedloops.training.optimiser import Device, Epochs, Optimiser, Updates

Gain = Annotated[Positive, Field(le=1000)]

_MODULE = "gatedloops.studies.gain"
_SECONDS = 1.0
"""Of a run on a cognitive task, roughly."""


class Search(Settings):
    pilot_seeds: SeedCount
    gains: Sweep[Gain]
    rate_factors: Sweep[Positive]
    max_updates: Updates


class Reward(Settings):
    environment: str
    max_seeds: SeedCount | None


class Mnist(Settings):
    max_seeds: SeedCount | None
    max_epochs: Epochs


class GateOrGain(Study):
    builds_on = "cognitive"
    borrows = ("reinforcement", "spiking")

    base: Annotated[Cognitive, Field(exclude=True)]
    reinforcement: Annotated[Reinforcement, Field(exclude=True)]
    spiking: Annotated[Spiking, Field(exclude=True)]
    gains: Sweep[Gain]
    gains_max_seeds: SeedCount | None
    matched_gain: Annotated[Positive, Field(lt=1)]
    probe_updates: Sweep[Count]
    search: Search
    mistuning: Annotated[Positive, Field(gt=1, le=1000)] | None
    mistuned_max_seeds: SeedCount | None
    reward: Reward
    mnist: Mnist

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.reward.environment not in (known := self.reinforcement.environments):
            raise ValueError(f"reward.environment: {not_one_of(self.reward.environment, known)}")
        return self

    def tables(self, device: Device) -> dict[str, Table]:
        tasks, gains = dict.fromkeys(self.base.benchmarks), {*self.gains, self.matched_gain, 1.0}
        seeds = self.seed_list[: self.gains_max_seeds]
        published = [
            run
            for task in tasks
            for coupling in COUPLINGS
            for gain in sorted(gains)
            for run in self.training(task, coupling, gain, seeds, device)
        ]
        searches = [self._search(coupling, device) for coupling in COUPLINGS]
        tuned = [
            run for each in searches for task in tasks for run in self._tuned(each, task, device)
        ]
        pilots = [run for each in searches for run in each.parents.values()]
        rewarded, mnist = list(self._rewarded(device)), list(self._mnist(device))

        def summary(part: str, runs: Sequence[Run], name: str, **settings: Any) -> Table:
            return Table(part, runs, f"{_MODULE}.summaries:{name}", settings)

        return {
            "runs": Table("outcome", published + tuned + pilots),
            "search": Table("grid", searches),
            "answers": summary("outcome", published + tuned, "answers", matched=self.matched_gain),
            "probes": Table("probes", published),
            "predictors": summary("probes", published, "predictors"),
            "reward": Table("outcome", rewarded),
            "reward_answers": summary("outcome", rewarded, "carried_over", measure="updates"),
            "mnist": Table("outcome", mnist),
            "mnist_answers": summary("outcome", mnist, "carried_over", measure="accuracy"),
        }

    def training(
        self,
        task: str,
        coupling: str,
        gain: float,
        seeds: range,
        device: Device,
        changes: Mapping[str, Any] | None = None,
    ) -> list[Run]:
        """A pilot is not probed."""
        condition = self.base.condition(task, coupling, changes or {})
        pilot = seeds.start >= FIRST_PILOT_SEED
        probes = [] if pilot else sorted(self.probe_updates)
        settings = {"condition": condition, "gain": gain, "device": device, "probe_updates": probes}
        labels = _labels(task, coupling, SEARCH if pilot else PUBLISHED_RATE)
        function = f"{_MODULE}.train:cognitive"
        return [Run(function, settings, seed, _SECONDS, labels=labels) for seed in seeds]

    def _search(self, coupling: str, device: Device) -> Run:
        search, rate = self.search, self.base.optimiser.learning_rate
        cap = {"max_updates": min(search.max_updates, self.base.criterion.max_updates)}
        seeds, pilots = pilot_seeds(search.pilot_seeds), {}
        for task, gain, factor in product(self.base.benchmarks, search.gains, search.rate_factors):
            changes = {"optimiser": {"learning_rate": factor * rate}, "criterion": cap}
            runs = self.training(task, coupling, gain, seeds, device, changes)
            for index, run in enumerate(runs):
                pilots[f"{task}, gain {gain:g}, rate × {factor:g}, pilot {index}"] = run
        labels = {"coupling": coupling}
        return Run(
            f"{_MODULE}.evaluate:search", {}, FIRST_PILOT_SEED, 1, labels=labels, parents=pilots
        )

    def _tuned(self, search: Run, task: str, device: Device) -> Iterator[Run]:
        coupling = search.labels["coupling"]
        condition = self.base.condition(task, coupling, {})
        for stage, (gain, rate) in tunings(self.mistuning).items():
            factors = {"gain_factor": gain, "rate_factor": rate}
            for seed in self.seed_list[: None if gain == rate else self.mistuned_max_seeds]:
                yield Run(
                    f"{_MODULE}.train:tuned",
                    {"condition": condition, **factors, "device": device},
                    seed,
                    _SECONDS / 2,
                    labels=_labels(task, coupling, stage),
                    parents={"search": search},
                )

    def _rewarded(self, device: Device) -> Iterator[Run]:
        agent = self.reinforcement.agent(self.reward.environment)
        shared: dict[str, Any] = {"architecture": agent.architecture, "device": device}
        shared |= {"training": agent.model_dump(exclude={"architecture", "max_seeds"})}
        for coupling in COUPLINGS:
            for gain in [1.0] if coupling == GATED else [1.0, self.matched_gain]:
                arm = {"coupling": coupling, "gain": gain}
                for seed in self.seed_list[: self.reward.max_seeds]:
                    seconds = 1e-3 * min(agent.goal.max_updates, 15_000)
                    yield Run(f"{_MODULE}.train:rewarded", arm | shared, seed, seconds, labels=arm)

    def _mnist(self, device: Device) -> Iterator[Run]:
        """Its vanilla network is the uncoupled one, and at a gain of 0 it never has recurrence."""
        usual = self.spiking.mnist_bptt
        optimiser = Optimiser(
            epochs=min(usual.epochs, self.mnist.max_epochs),
            batch_size=usual.control_batch_size,
            learning_rate=usual.learning_rate,
            clip_norm=None,
        )
        seconds = 4e-5 * usual.stimuli.training_images * optimiser.epochs
        for coupling, gain in [
            (GATED, 1.0),
            *(("vanilla", g) for g in (1.0, self.matched_gain, 0.0)),
        ]:
            condition = SpikingCondition(
                task="mnist",
                stimuli=usual.stimuli,
                size=usual.control_size,
                coupling=usual.couplings[0] if coupling == GATED else None,
                recurrent=gain > 0,
                cells=usual.cells,
            )
            settings = {"condition": condition, "gain": gain, "optimiser": optimiser}
            for seed in self.seed_list[: self.mnist.max_seeds]:
                yield Run(
                    f"{_MODULE}.train:mnist",
                    settings | {"device": device},
                    seed,
                    seconds,
                    labels={"coupling": coupling, "gain": gain},
                    datasets=["mnist"],
                )


def _labels(task: str, coupling: str, stage: str) -> dict[str, Any]:
    return {"task": task, "coupling": coupling, "stage": stage, "pilot": stage == SEARCH}


STUDY = GateOrGain
