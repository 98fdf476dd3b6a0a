"""A gradient of the entorhinal-hippocampal circuit, which the kernels add straight to each `.grad`.

Under autograd, every weight would be checked, and its gradient written and then added.
"""

from collections.abc import Callable

import torch
from torch import Tensor

from gatedloops.models.devices import suits_kernels
from gatedloops.models.guards import redefines
from gatedloops.models.hippocampus.fused import Loop, as_rows
from gatedloops.models.hippocampus.kernel import Weights
from gatedloops.models.hippocampus.network import Hippocampus
from gatedloops.models.links import gradient_of
from gatedloops.simd import rectified
from gatedloops.simd.lanes import Floats
from gatedloops.simd.products import packed


def suits(network: Hippocampus) -> bool:
    weights = list(network.parameters())
    return (
        network.fused
        and suits_kernels(*weights)
        and all(weight.requires_grad and weight.is_contiguous() for weight in weights)
        and not redefines(network, Hippocampus, "forward", "logits")
    )


@torch.no_grad()
def add_gradient(
    network: Hippocampus,
    given: tuple[Tensor, ...],
    with_slopes: Callable[[Floats], tuple[float, Floats]],
    rate_penalty: float,
) -> float:
    """That of a loss on the logits + `rate_penalty` × the mean squared rate, which sum it returns.

    `given` has the network's three arguments.
    """
    inputs, start, drives = network.driven(*given)
    w, n, w_out = network.loop_weights(), network.areas.units, network.w_out.detach()
    loop = Loop(network.gate(), network.areas.alpha(), True, drives, start @ network.w_start.T, w)
    rates = loop.rates()
    pooled = as_rows(torch.cat(rates[1:], 2).numpy())
    logits = rectified.product(pooled, packed(w_out.numpy(), True))[:, : len(w_out)]
    loss, by_logits = with_slopes(logits.reshape(*inputs.shape[:2], -1))
    rectified.add_outer_sum(by_read := as_rows(by_logits), pooled, gradient_of(network.w_out))

    share, (by, by_rates) = rate_penalty / len(rates) / drives.numel(), loop.room_for_slopes()
    for own, by_own in zip(rates, by_rates, strict=True):
        torch.mul(own, 2 * share, out=by_own)
    for part, by_own in zip(w_out.split(n, 1), by_rates[1:], strict=True):
        by_own.view(-1, n).addmm_(torch.from_numpy(by_read), part)
    by_drives, by_start = loop.backward(by, Weights(*map(gradient_of, w)))
    for by_totals, sent, weight in (
        (by_drives, inputs, network.w_in),
        (by_start, start, network.w_start),
    ):
        rectified.add_outer_sum(as_rows(by_totals), as_rows(sent.numpy()), gradient_of(weight))
    flat = (own.flatten() for own in rates if rate_penalty)
    return loss + share * sum(float(own @ own) for own in flat)
