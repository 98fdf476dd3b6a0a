"""A rate network learning a task of generated trials, until it meets a criterion."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
import pandas as pd
import torch
from torch import Tensor

from gatedloops import user_code
from gatedloops.models.architecture import STEP_MS
from gatedloops.models.gated.direct import Direct
from gatedloops.models.gated.gru import Gru
from gatedloops.models.gated.network import GatedCircuit, run_together
from gatedloops.models.guards import redefines
from gatedloops.models.noise import Noise
from gatedloops.randomness import stream
from gatedloops.store.workspace import Tables, Workspace
from gatedloops.tasks.cognitive import FIXATE, LEFT, Trials
from gatedloops.training.checkpoints import Progress
from gatedloops.training.course import Course
from gatedloops.training.descent import Loss
from gatedloops.training.loop import Problem, fit_together, streak
from gatedloops.training.losses import CrossEntropy, SquaredError
from gatedloops.training.network_files import save_network
from gatedloops.training.own_code import isolated
from gatedloops.training.trial_kernel import Drill

_CHUNK, _BATCHES_AT_ONCE = 32, 16

Draw = Callable[[int, np.random.Generator], Trials]


class Batch(NamedTuple):
    inputs: Tensor
    noise: Tensor
    targets: Tensor
    choices: Tensor

    def to(self, device: torch.device) -> "Batch":
        return Batch(*(tensor.to(device) for tensor in self))


def draw_blocks(
    draw: Draw, sizes: Sequence[int], rng: np.random.Generator
) -> Iterator[tuple[Sequence[int], Trials, Noise]]:
    """The trials of many batches at a time, which is quicker, with their sizes and their noise."""
    noise = Noise(rng)
    user_code.reseed(rng)
    for first in range(0, len(sizes), _BATCHES_AT_ONCE):
        block = sizes[first : first + _BATCHES_AT_ONCE]
        yield block, draw(sum(block), rng), noise


def draw_batches(
    draw: Draw,
    sizes: Sequence[int],
    units: int,
    rng: np.random.Generator,
    weakest_first: bool = False,
) -> Iterator[Batch]:
    for block, (inputs, targets, choices, strengths), noise in draw_blocks(draw, sizes, rng):
        stop = 0
        if weakest_first:
            order = strengths.argsort(stable=True)
            inputs, targets, choices = inputs[:, order], targets[:, order], choices[order]
        for size in block:
            own = slice(stop, stop := stop + size)
            parts = (inputs[:, own].copy(), targets[:, own].copy(), choices[own])
            x, y, z = map(torch.from_numpy, parts)
            yield Batch(x, noise.draw(len(inputs), size, units), y, z)


def correct(outputs: Tensor, choices: Tensor, period: slice) -> Tensor:
    """The choice is the output with the largest mean over the response period. NaN is wrong."""
    response = outputs[period].mean(0)
    return (response.argmax(1) == choices) & response.isfinite().all(1)


def wholly_correct(outputs: Tensor, targets: Tensor, response: slice, grace: int = 0) -> Tensor:
    """As Yang et al. 2019 score a trial. NaN is wrong.

    After `grace` steps, fixation stays above 0.5 until an answer is due. At the last step it is
    released and the right choice leads, or it is still held if the answer is to withhold.
    """
    early = slice(grace, response.start)
    holds = outputs[..., FIXATE] > 0.5
    kept = (holds[early] | (targets[early, :, FIXATE] == 0)).all(0)
    due = targets[-1].argmax(1)
    answers = ~holds[-1] & (outputs[-1, :, LEFT:].argmax(1) + LEFT == due)
    return kept & torch.where(due == FIXATE, holds[-1], answers) & outputs[-1].isfinite().all(1)


def error_weights(answer: slice, outputs: int) -> Tensor:
    """Yang et al.'s, shaped (step, 1, output): 1 before the answer is due, 5 after, and doubled for
    fixation. The first 100 ms of the trial and of the answer do not count.
    """
    weights, grace = torch.zeros(answer.stop, 1, outputs), 100 // STEP_MS
    weights[grace : answer.start], weights[answer.start + grace :] = 1, 5
    weights[..., FIXATE] *= 2
    return weights


class TrialLearner(Problem):
    """An epoch is the updates between two checks. A seed's arms share trials and noise.

    `block` names the stream of training trials. `examine` draws the held-out ones, if they differ.
    `answer` is when an answer is due, if not only in the `response`. `elapsed` counts the updates.
    """

    def __init__(
        self,
        network: GatedCircuit | Gru,
        draw: Draw,
        response: slice,
        course: Course,
        seed: int,
        block: str = "training",
        examine: Draw | None = None,
        answer: slice | None = None,
    ) -> None:
        self.model = self.network = network
        self.draw, self.response, self.course = draw, response, course
        self.seed, self.block, self.elapsed = seed, block, 0
        self.name = f"{getattr(network, 'name', 'gru')}, seed {seed}"
        self.checks = [0, *course.criterion.checks()]
        self.epochs, self.held_epochs = len(self.checks) - 1, course.criterion.held_checks
        self.penalties = dict.fromkeys(
            (network.w_in, network.w, network.w_out), course.weight_penalty
        )
        trials = course.criterion.trials
        sizes = [min(_CHUNK, trials - first) for first in range(0, trials, _CHUNK)]
        rng = stream(seed, "held out")
        self.held_out = list(self.batches(sizes, rng, examine, weakest_first=True))
        if course.loss == "weighted_error":
            weights = error_weights(answer or response, len(network.w_out)).to(network.w)
        else:
            weights = torch.ones_like(self.held_out[0].targets[:, :1])
        self.loss: CrossEntropy | SquaredError = (
            CrossEntropy(response) if course.loss == "cross_entropy" else SquaredError(weights)
        )

    @cached_property
    def direct(self) -> Direct | None:
        return self.network.direct() if isinstance(self.network, GatedCircuit) else None

    @cached_property
    def _drill(self) -> Drill:
        assert self.direct
        return Drill(self.direct, self.loss)

    def batches(
        self,
        sizes: Sequence[int],
        rng: np.random.Generator,
        draw: Draw | None = None,
        weakest_first: bool = False,
    ) -> Iterator[Batch]:
        units, device = self.network.w_out.shape[1], self.network.w.device
        for batch in draw_batches(draw or self.draw, sizes, units, rng, weakest_first):
            yield batch.to(device)

    def updates(self, epoch: int) -> Iterator[Loss]:
        return map(self.terms, self.training_batches(epoch))

    def terms(self, batch: Batch) -> Iterator[Tensor]:
        """The loss on a batch, under autograd."""
        batch = batch.to(self.network.w.device)
        yield self.loss(self.network(batch.inputs, batch.noise).outputs, batch.targets)

    def directly(self, epoch: int) -> list[float] | None:
        if self.direct is None:
            return None
        self.elapsed = self.checks[epoch - 1]
        return self.practise(*self._lesson(epoch))

    def practise(self, sizes: Sequence[int], rng: np.random.Generator) -> list[float]:
        """Update by the kernels on batches of one size, many at a call. Gives the losses."""
        losses, size = [], self.course.optimiser.batch_size
        for block, trials, noise in draw_blocks(self.draw, sizes, rng):
            stride = 1 if redefines(self, Problem, "after_update") else len(block)
            for first in range(0, len(block), stride):
                own = slice(first * size, (first + stride) * size)
                x, y = (np.ascontiguousarray(part[:, own]) for part in trials[:2])
                losses += self._drill.descend(self.descent, x, y, size, noise)
                self.elapsed += stride
                self.after_update()
        return losses

    def outputs(self, batch: Batch) -> Tensor:
        """For a batch on the network's device, and without a gradient."""
        if self.direct is None:
            return self.network(batch.inputs, batch.noise).outputs.detach()
        return torch.from_numpy(
            self.direct.forward(batch.inputs.numpy(), batch.noise.numpy(), False)
        )

    @classmethod
    def joint_updates(cls, problems: Sequence[Self], epoch: int) -> Iterator[Tensor]:
        circuits = [each.network for each in problems if isinstance(each.network, GatedCircuit)]
        if not circuits:
            yield from super().joint_updates(problems, epoch)
            return
        for batches in zip(*(each.training_batches(epoch) for each in problems), strict=True):
            batch = Batch(*map(torch.stack, zip(*batches, strict=True))).to(circuits[0].w.device)
            outputs = run_together(circuits, batch.inputs, batch.noise)
            yield torch.vmap(problems[0].loss.__call__)(outputs, batch.targets)

    def training_batches(self, epoch: int) -> Iterator[Batch]:
        """They are on the CPU."""
        sizes, rng = self._lesson(epoch)
        batches = draw_batches(self.draw, sizes, self.network.w_out.shape[1], rng)
        for done, batch in enumerate(batches, 1):
            self.elapsed = self.checks[epoch - 1] + done
            yield batch

    def _lesson(self, epoch: int) -> tuple[list[int], np.random.Generator]:
        sizes = [self.course.optimiser.batch_size] * (self.checks[epoch] - self.checks[epoch - 1])
        return sizes, stream(self.seed, self.block, epoch)

    def work(self, epoch: int) -> float:
        return self.checks[epoch]

    def right(self, outputs: Tensor, batch: Batch) -> Tensor:
        """Which trials the criterion counts as correct."""
        criterion = self.course.criterion
        if criterion.scoring == "choice":
            return correct(outputs, batch.choices, self.response)
        grace = int(criterion.grace_ms) // STEP_MS
        return wholly_correct(outputs, batch.targets, self.response, grace)

    def validate(self, epoch: int) -> dict[str, float]:
        """Stops once the criterion is out of reach, except at the cap. Hard trials come first."""
        criterion, seen, errors, loss = self.course.criterion, 0, 0, 0.0
        for batch in self.held_out:
            outputs = self.outputs(batch)
            seen += len(batch.choices)
            errors += int((~self.right(outputs, batch)).sum())
            loss += self.loss(outputs, batch.targets).item() * len(batch.choices)
            if criterion.measure == "loss":
                within_reach = loss <= criterion.loss * criterion.trials
            else:
                within_reach = (
                    100 * (criterion.trials - errors) >= criterion.accuracy * criterion.trials
                )
            if not within_reach and epoch < self.epochs:
                break
        return {
            "updates": self.checks[epoch],
            "validation_loss": loss / seen,
            "validation_accuracy": 100 * (1 - errors / seen),
            "done": within_reach,
        }


def learn(
    runs: Sequence[Workspace],
    learner_of: Callable[[Workspace], TrialLearner],
    keep: bool,
    coupling: str,
    task: str = "",
) -> list[Tables]:
    """With `keep`, leaves each gated circuit in final.safetensors.

    If the `coupling` or the `task` is a user's, seeds take turns, since it may have global state.
    """
    if runs[1:] and user_code.is_users(coupling + task):
        return [learn([run], learner_of, keep, coupling)[0] for run in runs]
    with isolated(runs[0].seed, coupling):
        learners, paths = list(map(learner_of, runs)), [run.folder / ".checkpoint" for run in runs]
        results = fit_together(learners, learners[0].course.optimiser, paths)
    for run, learner in zip(runs, learners, strict=True):
        if keep and isinstance(learner.network, GatedCircuit):
            save_network(learner.network, run.folder / "final.safetensors", seed=run.seed)
    return [{"outcome": outcome(progress, learners[0].held_epochs)} for progress in results]


def outcome(progress: Progress, needed: int) -> pd.DataFrame:
    """A run that is cut off during a streak is censored at the streak's start."""
    last, held = progress.history[-1], streak(progress.history)
    row = {
        "updates": progress.history[-max(held, 1)]["updates"],
        "converged": held >= needed,
        "last_update": last["updates"],
        "accuracy": last["validation_accuracy"],
        "loss": last["validation_loss"],
        "skipped_updates": sum(row["skipped_updates"] for row in progress.history),
    }
    return pd.DataFrame([row])
