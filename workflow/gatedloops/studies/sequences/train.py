"""Training one classifier of texts or images."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy, mse_loss, one_hot

from gatedloops.analysis.scores import percent
from gatedloops.models.self_gated.network import SelfGatedRnn
from gatedloops.randomness import stream
from gatedloops.store.workspace import Tables, Workspace
from gatedloops.studies.sequences.classifiers import build
from gatedloops.studies.sequences.condition import SequenceCondition
from gatedloops.studies.sequences.examples import Corpus, load_corpus
from gatedloops.training import weights
from gatedloops.training.cards import require
from gatedloops.training.loop import Problem, fit
from gatedloops.training.optimiser import Device

_TEST_BATCH = 250


def squared_error(outputs: Tensor, labels: Tensor) -> Tensor:
    """From a target of 1 for the right class and 0 for the others."""
    return mse_loss(outputs, one_hot(labels, outputs.shape[1]).to(outputs))


class Reading(Problem):
    """A seed's networks see the examples in the same order."""

    def __init__(
        self, condition: SequenceCondition, corpus: Corpus, seed: int, device: torch.device
    ) -> None:
        self.corpus, self.seed, self.device = corpus, seed, device
        self.model = self.network = build(condition, corpus, seed).to(device)
        self.name = f"{condition.model} on {condition.examples.dataset}, seed {seed}"
        self.epochs, self.batch_size = condition.optimiser.epochs, condition.optimiser.batch_size
        self.loss = squared_error if condition.loss == "squared_error" else cross_entropy
        self.steps: list[list[float]] = []
        if isinstance(rnn := self.network[-1], SelfGatedRnn):
            self.penalties = dict.fromkeys((rnn.w_in, rnn.w, rnn.w_out), condition.weight_penalty)
            rnn.w.register_hook(self._note_gradient)

    def updates(self, epoch: int) -> Iterator[Tensor]:
        self.steps = []
        order = stream(self.seed, "training", epoch).permutation(self.corpus.training)
        for first in range(0, len(order), self.batch_size):
            loss = self.loss(*self._answers(order[first : first + self.batch_size]))
            self.steps.append([loss.item(), math.nan])
            yield loss

    def validate(self, epoch: int) -> dict[str, Any]:
        """On the test examples, which choose nothing. An output that is not finite is wrong."""
        test = self.corpus.test
        parts = (self._answers(test[k : k + _TEST_BATCH]) for k in range(0, len(test), _TEST_BATCH))
        logits, labels = map(torch.cat, zip(*parts, strict=True))
        correct = (logits.argmax(1) == labels) & logits.isfinite().all(1)
        return {
            "validation_loss": self.loss(logits, labels).item(),
            "validation_accuracy": percent(correct),
            "steps": self.steps,
        }

    def _answers(self, chosen: np.ndarray) -> tuple[Tensor, Tensor]:
        labels = torch.from_numpy(self.corpus.labels[chosen]).to(self.device)
        return self.network(self.corpus.batch(chosen, self.device)), labels

    def _note_gradient(self, gradient: Tensor) -> None:
        self.steps[-1][1] = gradient.abs().sum().item()


def train(run: Workspace, condition: SequenceCondition, device: Device) -> Tables:
    """`gradient` is the L1 norm of the loss's gradient by W, before the penalty and clipping."""
    problem = Reading(condition, load_corpus(run, condition), run.seed, require(device))
    history = pd.DataFrame(fit(problem, condition.optimiser, run.folder / ".checkpoint").history)
    description = {"condition": condition.model_dump(mode="json"), "seed": run.seed}
    weights.save(run.folder / "final.safetensors", problem.model.state_dict(), description)
    steps = pd.DataFrame(np.concatenate(history.steps), columns=["loss", "gradient"])
    learning = history.rename(columns={"validation_accuracy": "accuracy"})
    return {
        "learning": learning[["epoch", "training_loss", "accuracy", "skipped_updates"]],
        "updates": steps.assign(update=steps.index + 1).replace(np.inf, np.nan),
    }
