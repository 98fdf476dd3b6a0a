"""The conditions on IMDb, TREC-6 and CIFAR-10."""

from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, model_validator

from gatedloops.data.folder import version_of
from gatedloops.files import file_digest
from gatedloops.models.architecture import Coincidence, Reader
from gatedloops.schema import NonNegative, Positive, Settings, Several, limit
from gatedloops.studies.design import Run, SeedCount, Study, Table
from gatedloops.studies.sequences.condition import Examples, Loss, Model, SequenceCondition
from gatedloops.training.optimiser import Device, Optimiser

_MODULE = "gatedloops.studies.sequences"
_ARMS: tuple[Model, ...] = ("vanilla", "self_gated")
_LARGEST_FILE, _WIDTH = 20 * 10**9, 300
_UPDATE_SECONDS = 1e-3
_SIZES = {
    "imdb": (40_000, 200),
    "imdb_half": (20_000, 200),
    "trec": (5452, 8),
    "cifar10": (50_000, 8),
}
"""Training examples and their usual length, for sizing jobs."""


def _check_file(path: Path) -> Path:
    if not (path := path.expanduser()).is_file():
        raise ValueError(f"there is no file {path}")
    if path.stat().st_size > _LARGEST_FILE:
        raise ValueError(f"{path} is larger than {_LARGEST_FILE // 10**9} GB")
    return path


Control = Literal["mean", "gru"]


class Benchmark(Settings):
    """A control learns at its entry in `control_rates`, if it has one."""

    examples: Examples
    optimiser: Optimiser
    control_rates: dict[Control, Positive]
    max_seeds: SeedCount | None
    controls_max_seeds: SeedCount | None

    def optimiser_for(self, model: Any) -> Optimiser:
        rate = self.control_rates.get(model, self.optimiser.learning_rate)
        return self.optimiser.model_copy(update={"learning_rate": rate})


class Variant(Settings):
    """Another way to train both arms on TREC-6."""

    loss: Loss
    optimiser: Optimiser
    max_seeds: SeedCount | None


class Benchmarks(Study):
    """`vectors` is a word2vec file to use in place of NLTK's sample."""

    gains_from_gpu = True

    architecture: Reader
    gate: Coincidence
    loss: Loss
    weight_penalty: NonNegative
    vectors: Annotated[Path, AfterValidator(_check_file)] | None
    controls: Several[Control]
    imdb: Benchmark
    trec: Benchmark
    cifar10: Benchmark
    variant: Variant

    @property
    def _benchmarks(self) -> dict[str, Benchmark]:
        return {"imdb": self.imdb, "trec": self.trec, "cifar10": self.cifar10}

    @model_validator(mode="after")
    def _check(self) -> Self:
        units = self.architecture.units
        for name, benchmark in self._benchmarks.items():
            if not benchmark.examples.dataset.startswith(name):
                raise ValueError(f"{name}.examples.dataset cannot be {benchmark.examples.dataset}")
            steps = benchmark.examples.max_words or (2500 if name == "imdb" else 40)
            limit(
                steps * units * max(units, benchmark.optimiser.batch_size), 10**9, f"{name}'s tape"
            )
            count, usual = _SIZES[benchmark.examples.dataset]
            batch = min(benchmark.optimiser.batch_size, benchmark.examples.max_training or count)
            limit(
                min(batch, count) * min(steps, usual) * _WIDTH, 10**9, f"{name}'s batch of inputs"
            )
        return self

    def training(self, name: str, model: Model, seeds: range, device: Device) -> list[Run]:
        benchmark = self._benchmarks[name]
        vectors = _pinned(self.vectors, version_of(self.vectors)) if self.vectors else None
        condition = SequenceCondition(
            examples=benchmark.examples,
            model=model,
            architecture=self.architecture,
            gate=self.gate if model == "self_gated" else None,
            optimiser=benchmark.optimiser_for(model),
            loss=self.loss,
            weight_penalty=self.weight_penalty,
            vectors=None if name == "cifar10" else vectors,
        )
        return [_run(name, condition, seed, device) for seed in seeds]

    def tables(self, device: Device) -> dict[str, Table]:
        runs = []
        for name, benchmark in self._benchmarks.items():
            seeds = self.seed_list[: benchmark.max_seeds]
            models: dict[Model, range] = dict.fromkeys(_ARMS, seeds)
            models |= dict.fromkeys(self.controls, seeds[: benchmark.controls_max_seeds])
            for model, own in models.items():
                runs += self.training(name, model, own, device)
        imdb = [run for run in runs if run.labels["dataset"] == "imdb"]
        other = self.model_copy(
            update={
                "loss": self.variant.loss,
                "trec": self.trec.model_copy(update={"optimiser": self.variant.optimiser}),
            }
        )
        seeds = self.seed_list[: self.variant.max_seeds]
        varied = [run for model in _ARMS for run in other.training("trec", model, seeds, device)]
        return {
            "runs": outcomes(runs),
            "learning": Table("learning", runs),
            "imdb_updates": Table("updates", imdb, f"{_MODULE}.summaries:binned"),
            "gradients": Table("updates", imdb, f"{_MODULE}.summaries:gradients"),
            "planted": Table("learning", runs, f"{_MODULE}.summaries:planted_outcomes"),
            "planted_gradients": Table("updates", imdb, f"{_MODULE}.summaries:planted_gradients"),
            "variant": outcomes(varied),
            "variant_tests": Table(
                "learning", varied, f"{_MODULE}.summaries:variant_tests", has_tests=True
            ),
        }


@lru_cache
def _pinned(path: Path, version: str) -> tuple[Path, str]:
    """The file is read once for each version of it."""
    return path, file_digest(path)


def outcomes(runs: list[Run]) -> Table:
    return Table("learning", runs, f"{_MODULE}.summaries:outcomes")


def _run(name: str, condition: SequenceCondition, seed: int, device: Device) -> Run:
    examples, reads_text = condition.examples, name != "cifar10"
    count, steps = _SIZES[examples.dataset]
    step = {"vanilla": 2.2e-6, "self_gated": 9e-6, "mean": 3e-7, "gru": 1.2e-5}[condition.model]
    example = min(steps, examples.max_words or steps) * step + (0 if reads_text else 5.5e-4)
    example += _UPDATE_SECONDS / condition.optimiser.batch_size
    # On images the linear classifier reads the features of a trained CNN, and not the input.
    coupling = "cnn" if condition.model == "mean" and not reads_text else condition.model
    return Run(
        f"{_MODULE}.train:train",
        {"condition": condition, "device": device},
        seed,
        1 + example * min(count, examples.max_training or count) * condition.optimiser.epochs,
        memory_mb=1400,
        labels={"dataset": name, "coupling": coupling},
        datasets=[examples.dataset] + ["word2vec"] * (reads_text and not condition.vectors),
        unshipped=[] if name == "imdb" else ["updates"],
    )


STUDY = Benchmarks
