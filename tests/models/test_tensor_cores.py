"""Products on tensor cores round no weight."""

import numpy as np
import pytest
import torch

from gatedloops import api
from gatedloops.models import devices, scan
from gatedloops.models.conductance import tensor_cores


def weights(seed, *shape):
    random = torch.Generator().manual_seed(seed)
    return torch.randn(shape, generator=random) * 10 ** (
        8 * torch.rand(shape, generator=random) - 6
    )


@pytest.mark.parametrize("seed", range(3))
def test_the_thirds_of_any_weight_add_up_to_it_exactly(seed):
    given = weights(seed, 500, 10)
    parts = tensor_cores.thirds(given)
    assert parts.dtype == torch.bfloat16
    assert torch.equal(parts.double().view(500, 3, 10).sum(1), given.double())


@pytest.mark.parametrize("device", ["cpu", pytest.param("cuda", marks=pytest.mark.gpu)])
def test_a_product_and_its_gradients_are_as_exact_as_float32(device, monkeypatch):
    def results(product, dtype):
        z, w = (t.to(device, dtype).requires_grad_() for t in (spikes, given))
        found = product(z, w)
        return found, *torch.autograd.grad(found, (z, w), by_product.to(found))

    def ours(z, w):
        return product(z, tensor_cores.Matrix(w, tensor_cores.thirds(w.detach())))

    if device == "cpu":  # which has no product of mixed types
        monkeypatch.setattr(torch, "mm", lambda a, b, out_dtype: a.to(out_dtype) @ b.to(out_dtype))
        monkeypatch.setattr(torch.compiler, "is_compiling", lambda: True)
        product = tensor_cores.product
    elif torch.cuda.get_device_capability() in tensor_cores.CARDS:
        product = torch.compile(tensor_cores.product, fullgraph=True)
    else:
        pytest.skip("this card's tensor cores are not used")
    spikes, given, by_product = weights(0, 4, 9, 100) > 0, weights(1, 100, 10), weights(2, 4, 9, 10)
    expected = results(torch.matmul, torch.float64)
    for found, exact in zip(results(ours, torch.float32), expected, strict=True):
        assert (found - exact).norm() < 1e-6 * exact.norm()


def test_a_compiled_network_with_split_weights_has_the_kernels_gradients(monkeypatch):
    def gradients():
        return torch.autograd.grad(network(spikes).scores.square().sum(), [*network.parameters()])

    def times(spikes, terms):
        return (spikes.float() @ terms.float()).unflatten(1, (3, -1)).sum(1)

    def backend(graph, inputs):
        graphs.append(graph.code)
        return graph

    small = {"excitatory": {"count": 16}, "inhibitory": {"count": 4}, "duration_ms": 4.8}
    ping, graphs = api.settings("ping", {"ping": {"circuit": small}}), []
    network = api.ConductanceNetwork(ping.circuit, ping.readout, seed=0, loop_strength=1)
    network.unfreeze_loop()
    spikes = api.SpikeTrains.from_dense(np.random.default_rng(0).random((3, 48, 784)) < 0.3)
    expected = gradients()
    monkeypatch.setitem(devices.COMPILERS, "cpu", backend)
    monkeypatch.setattr(scan, "STRETCH", 2)
    monkeypatch.setattr(tensor_cores, "_times", times)
    monkeypatch.setattr(
        "gatedloops.models.conductance.network.prepared",
        lambda w: tensor_cores.Matrix(w, tensor_cores.thirds(w.detach())),
    )
    for found, exact in zip(gradients(), expected, strict=True):
        assert (found - exact).norm() < 1e-4 * exact.norm()
    assert 0 < len(graphs) <= 2
    assert all("autograd_function_apply" in code for code in graphs)
