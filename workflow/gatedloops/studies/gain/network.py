"""Setting a circuit's initial gain, and measuring what it comes to."""

import math

import torch
from torch import Tensor

from gatedloops.models.gated.network import GatedCircuit
from gatedloops.training.trials import TrialLearner


@torch.no_grad()
def with_gain(network: GatedCircuit, gain: float) -> GatedCircuit:
    """Scale the whole recurrent drive: W, and under additive coupling the loop, in equal parts."""
    network.w.mul_(gain)
    if network.name == "additive":
        network.a.mul_(math.sqrt(gain))
        network.b.mul_(math.sqrt(gain))
    return network


@torch.enable_grad()
def probe(learner: TrialLearner) -> dict[str, float]:
    """On some held-out trials: ‖Γ‖ / ‖r‖, the RMS rate, and the norm of the loss's gradient."""
    network, batch = learner.network, learner.held_out[-1]
    assert isinstance(network, GatedCircuit)
    activity = network(batch.inputs, batch.noise)
    trained = [weight for weight in network.parameters() if weight.requires_grad]
    loss = learner.loss(activity.outputs, batch.targets)
    gradients = torch.autograd.grad(loss, trained, materialize_grads=True)
    rates = activity.rates.detach().flatten(0, 1)
    drive = network.recurrent_drive(rates, network.weights()).detach()
    return {
        "effective_gain": (_rms(drive) / _rms(rates)).item(),
        "activity": _rms(rates).item(),
        "gradient": torch.nn.utils.get_total_norm(gradients).item(),
    }


def _rms(values: Tensor) -> Tensor:
    return values.double().square().mean().sqrt()
