"""Products on tensor cores round no weight."""

import pytest
import torch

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

    if device == "cpu":  # which has no product of mixed types
        monkeypatch.setattr(torch, "mm", lambda a, b, out_dtype: a.to(out_dtype) @ b.to(out_dtype))
        monkeypatch.setattr(torch.compiler, "is_compiling", lambda: True)
        ours = tensor_cores.product
    elif torch.cuda.get_device_capability() in tensor_cores.CARDS:
        ours = torch.compile(tensor_cores.product, fullgraph=True)
    else:
        pytest.skip("this card's tensor cores are not used")
    spikes, given, by_product = weights(0, 4, 9, 100) > 0, weights(1, 100, 10), weights(2, 4, 9, 10)
    expected = results(torch.matmul, torch.float64)
    for found, exact in zip(results(ours, torch.float32), expected, strict=True):
        assert (found - exact).norm() < 1e-6 * exact.norm()
