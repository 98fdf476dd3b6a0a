"""A network learning one cognitive task."""

import runpy
from functools import partial

import torch

from gatedloops.errors import InputError
from gatedloops.files import require_unchanged
from gatedloops.models.gated import GatedCircuit
from gatedloops.models.gru import Gru
from gatedloops.randomness import stream
from gatedloops.studies.cognitive.condition import Condition, coupling_file
from gatedloops.studies.trials import TrialLearner
from gatedloops.tasks.cognitive import OUTPUTS, draw_trials


def build(condition: Condition, seed: int) -> GatedCircuit | Gru:
    """The untrained network."""
    inputs = torch.from_numpy(draw_trials(condition.task, 64, stream(seed, "gain")).inputs)
    design, name = condition.architecture, condition.coupling
    if name == "gru":
        return Gru(inputs.shape[2], OUTPUTS, design, seed=seed)
    coupling = name
    if path := coupling_file(name):
        require_unchanged(path, condition.coupling_digest)
        if not callable(coupling := runpy.run_path(str(path)).get(name.rpartition(":")[2], "")):
            raise InputError(f"{name} is not a function")
    network = GatedCircuit(inputs.shape[2], OUTPUTS, coupling, design, seed=seed)
    if name == "constant":
        with torch.no_grad():
            twin = GatedCircuit(inputs.shape[2], OUTPUTS, "multiplicative", design, seed=seed)
            gates = twin.feedback(twin(inputs).rates, twin.weights())
            network.constant_gate.copy_(gates.square().mean().sqrt())
    return network


class Learner(TrialLearner):
    """A given `network` goes on learning."""

    def __init__(
        self,
        condition: Condition,
        seed: int,
        device: torch.device,
        network: GatedCircuit | None = None,
        block: str = "training",
    ) -> None:
        self.condition, task = condition, condition.task
        learning = (network or build(condition, seed)).to(device)
        super().__init__(
            learning, partial(draw_trials, task), task.period("response"), condition, seed, block
        )
        self.name = f"{condition.coupling} on {task.kind}, seed {seed}"
