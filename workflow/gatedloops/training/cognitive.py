"""A network learning one cognitive task."""

from functools import partial

import torch

from gatedloops.models.gated.gru import Gru
from gatedloops.models.gated.network import GatedCircuit
from gatedloops.randomness import stream
from gatedloops.tasks.cognitive import OUTPUTS, draw_trials
from gatedloops.training.course import CognitiveCondition
from gatedloops.training.own_code import resolve, vetted
from gatedloops.training.trials import TrialLearner


def build(condition: CognitiveCondition, seed: int) -> GatedCircuit | Gru:
    """The untrained network."""
    inputs = torch.from_numpy(draw_trials(condition.task, 64, stream(seed, "gain")).inputs)
    design, name = condition.architecture, condition.pinned_coupling
    if name == "gru":
        return Gru(inputs.shape[2], OUTPUTS, design, seed=seed)
    network = GatedCircuit(inputs.shape[2], OUTPUTS, resolve(name), design, seed=seed)
    if name == "constant":
        with torch.no_grad():
            twin = GatedCircuit(inputs.shape[2], OUTPUTS, "multiplicative", design, seed=seed)
            gates = twin.feedback(twin(inputs).rates, twin.weights())
            network.constant_gate.copy_(gates.square().mean().sqrt())
    return vetted(network, name)


class CognitiveLearner(TrialLearner):
    """A given `network` goes on learning."""

    def __init__(
        self,
        condition: CognitiveCondition,
        seed: int,
        device: torch.device,
        network: GatedCircuit | None = None,
        block: str = "training",
    ) -> None:
        self.condition, task = condition, condition.task
        learning = (network or build(condition, seed)).to(device)
        super().__init__(
            learning,
            partial(draw_trials, task),
            task.period("response"),
            condition,
            seed,
            block,
            answer=task.answer,
        )
        self.name = f"{condition.coupling} on {task.kind}, seed {seed}"
