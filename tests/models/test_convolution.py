"""The kernels of the front end that reads images, against torch in double precision."""

import copy

import pytest
import torch
from torch import nn

from gatedloops.models.convolution import kernel
from gatedloops.models.convolution.block import block
from gatedloops.models.convolution.dense import dense
from gatedloops.studies.sequences.classifiers import Vision

SUITED = [(3, 32, 32, 3, 32), (2, 16, 16, 32, 64), (1, 4, 16, 1, 96), (2, 12, 48, 64, 32)]
UNSUITED = [(2, 6, 16, 3, 32), (2, 8, 8, 3, 32), (2, 8, 16, 3, 20)]


def layer(count, rows, columns, before, after):
    torch.manual_seed(rows + before)
    norm = nn.BatchNorm2d(after)
    norm.weight.data.normal_(), norm.bias.data.normal_()
    images = torch.rand(count, rows, columns, before).requires_grad_(before >= 32)
    return images, torch.randn(after, before, 3, 3).requires_grad_(), norm


def agree(found, expected):
    for ours, exact in zip(found, expected, strict=True):
        assert ours.shape == exact.shape
        assert (ours.to_dense() - exact).double().norm() <= 1e-5 * exact.double().norm()


def gradients(out, *tensors, **options):
    by = torch.randn(out.shape, generator=torch.Generator().manual_seed(1)).to(out)
    return torch.autograd.grad(out, [t for t in tensors if t.requires_grad], by, **options)


def trained_and_tested(images, weight, norm, dtype):
    norm = copy.deepcopy(norm).to(dtype)
    out = block(images.to(dtype), weight.to(dtype), norm)
    found = gradients(out, images, weight, *norm.parameters())
    with torch.no_grad():
        tested = block(images.to(dtype), weight.to(dtype), norm.eval())
    return out, tested, *found, *norm.buffers()


@pytest.mark.parametrize("shape", SUITED + UNSUITED)
def test_a_block_gives_torchs_values_gradients_and_running_averages(shape, monkeypatch):
    calls, convolve, given = [], kernel.convolve, layer(*shape)
    monkeypatch.setattr(kernel, "convolve", lambda *each: calls.append(convolve(*each)))
    agree(*(trained_and_tested(*given, dtype) for dtype in (torch.float32, torch.float64)))
    assert len(calls) == 2 * (shape in SUITED)


def test_a_pool_of_equal_values_passes_its_gradient_back_once():
    images, weight, norm = layer(*SUITED[0])
    images[:, :, :20] = 0
    agree(*(trained_and_tested(images, weight, norm, t) for t in (torch.float32, torch.float64)))


def test_a_gradient_can_be_differentiated_and_its_batch_is_counted_once():
    images, weight, norm = layer(*SUITED[0])
    results = []
    for dtype in (torch.float32, torch.float64):
        own = copy.deepcopy(norm).to(dtype)
        out = block(images.to(dtype), weight.to(dtype), own)
        (first,) = gradients(out, weight, create_graph=True)
        results.append([*gradients(first, own.weight), *own.buffers()])
    for ours, exact in zip(*results, strict=True):
        torch.testing.assert_close(ours.double(), exact.double(), rtol=1e-3, atol=1e-2)


def test_an_overflow_reaches_the_result():
    images, weight, norm = layer(*SUITED[0])
    weight.data[5, 0, 1, 1] = torch.nan
    assert block(images, weight, norm)[..., 5].isnan().all()


@pytest.mark.parametrize(("rows", "sources", "units"), [(64, 256, 160), (5, 70, 33), (1, 3, 2)])
@pytest.mark.parametrize("threshold", [0, 2, 100])
def test_a_dense_layer_is_torchs_however_many_units_are_silent(rows, sources, units, threshold):
    torch.manual_seed(rows)
    x, weight = torch.randn(rows, sources).relu(), torch.randn(units, sources) / sources**0.5
    tensors = [t.requires_grad_() for t in (x, weight, torch.randn(units) - threshold)]
    outs = [dense(*(t.to(dtype) for t in tensors)) for dtype in (torch.float32, torch.float64)]
    agree(*([out, *gradients(out, *tensors)] for out in outs))


def test_the_front_end_opens_the_weights_of_the_plain_layers_and_computes_the_same():
    torch.manual_seed(0)
    plain = nn.Module()
    plain.blocks, plain.dense = nn.Sequential(), nn.Linear(4096, 512)
    for before, after in ((3, 32), (32, 64)):
        filters = nn.Conv2d(before, after, 3, padding=1, bias=False)
        plain.blocks.extend([filters, nn.BatchNorm2d(after), nn.MaxPool2d(2), nn.ReLU()])
    vision, images = Vision(), torch.randint(256, (4, 3, 32, 32), dtype=torch.uint8)
    vision.load_state_dict(plain.state_dict())
    maps = plain.blocks(images / 255).permute(0, 2, 3, 1)
    agree([vision(images).vectors.view(4, -1)], [plain.dense(maps.flatten(1)).relu()])
