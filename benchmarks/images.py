"""A whole update of CIFAR-10's front end under a linear readout: loss, clipping and Adam."""

from collections.abc import Callable, Iterator
from typing import Any

import jax
import jax.numpy as jnp
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from benchmarks import adam_jax
from benchmarks.timing import Row, fastest, require_close
from gatedloops import api
from gatedloops.studies.sequences.classifiers import Vision
from gatedloops.training.descent import Descent
from gatedloops.training.optimiser import Adam

BATCHES = (64, 10, 200)
Work = Callable[[], Any]


class _Classifier(nn.Module):
    def __init__(self, fused: bool) -> None:
        super().__init__()
        torch.manual_seed(0)
        self.vision, self.readout = Vision(fused), nn.Linear(512, 10)

    def forward(self, images: Tensor) -> Tensor:
        logits: Tensor = self.readout(self.vision.features(images))
        return logits


def rows() -> Iterator[Row]:
    optimiser = api.settings("sequences").cifar10.optimiser
    for batch in BATCHES:
        torch.manual_seed(batch)
        images = torch.randint(256, (batch, 3, 32, 32), dtype=torch.uint8)
        given = (images, torch.randint(10, (batch,)), optimiser)
        ours, expected = fastest(_in_torch(_Classifier(True), *given))
        compiled = _Classifier(False)
        compiled.compile(dynamic=False)
        peers = {
            "torch eager": _in_torch(_Classifier(False), *given),
            "torch.compile": _in_torch(compiled, *given),
            "JAX": _in_jax(*given),
        }
        for peer, work in peers.items():
            seconds, losses = fastest(work)
            require_close(f"the losses in {peer}", expected, losses, 1e-3)
            yield Row("image update", f"batch {batch}", peer, seconds / 2, ours / 2)


def _in_torch(network: nn.Module, images: Tensor, labels: Tensor, optimiser: Adam) -> Work:
    """Two updates, so that the second loss checks the first gradient."""
    descent = Descent(network, optimiser)
    return lambda: [descent.update(cross_entropy(network(images), labels)) for _ in range(2)]


def _in_jax(images: Tensor, labels: Tensor, optimiser: Adam) -> Work:
    def objective(p: Any, pixels: jax.Array, labels: jax.Array) -> Any:
        x = pixels.transpose(0, 2, 3, 1) / 255
        for place in (0, 4):
            filters = p[f"vision.blocks.{place}.weight"]
            gain, bias = (p[f"vision.blocks.{place + 1}.{name}"] for name in ("weight", "bias"))
            x = jax.lax.conv_general_dilated(
                x, filters, (1, 1), "SAME", dimension_numbers=("NHWC", "OIHW", "NHWC")
            )
            x = jax.nn.standardize(x, (0, 1, 2)) * gain + bias
            side = x.shape[1] // 2
            x = jax.nn.relu(x.reshape(len(x), side, 2, side, 2, -1).max((2, 4)))
        x = jax.nn.relu(x.reshape(len(x), -1) @ p["vision.dense.weight"].T + p["vision.dense.bias"])
        logits = x @ p["readout.weight"].T + p["readout.bias"]
        loss = -jax.nn.log_softmax(logits)[jnp.arange(len(x)), labels].mean()
        return loss, loss

    descend = adam_jax.descent(objective, _Classifier(False), optimiser)
    batches = [(jnp.asarray(images.numpy()), jnp.asarray(labels.numpy()))] * 2
    return lambda: descend(batches)
