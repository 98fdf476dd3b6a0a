"""On a GPU, a recurrence that keeps being called with the same shapes is recorded and replayed.

A step's kernels take less time to run than Python takes to launch them. A CUDA graph launches all
of a forward or a backward pass at once.
"""

from collections import deque
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import Any

import torch
from torch import Tensor

from gatedloops.models.devices import suits_graphs
from gatedloops.models.fusion import Gradients, Pass, fuse

Define = Callable[..., Sequence[Tensor]]

_REPEATS, _MOST_KEPT = 3, 4
_recent: deque[Hashable] = deque(maxlen=128)
_kept: dict[Hashable, "_Recording"] = {}


def replay(name: tuple[Any, ...], define: Define, *tensors: Tensor) -> Sequence[Tensor]:
    """`define(*tensors)`, which must be the same computation whenever `name` is the same."""
    if not suits_graphs(*tensors):
        return define(*tensors)
    taping = torch.is_grad_enabled()
    key = (name, *((t.shape, t.dtype, t.device, taping and t.requires_grad) for t in tensors))
    _recent.append(key)
    if key not in _kept and _recent.count(key) >= _REPEATS:
        # Only idle recordings make way, since recording costs more than several plain calls.
        for idle in _kept.keys() - set(_recent):
            del _kept[idle]
        if len(_kept) < _MOST_KEPT:
            _kept[key] = _Recording(define, tensors, taping)
    if key in _kept:
        return fuse(_kept[key].simulate, define, *tensors)
    # Aliases, so that torch.compile sees the same kinds of tensor as when recording.
    return define(*(t.view_as(t) if taping else t.detach() for t in tensors))


class _Recording:
    """It has one set of buffers, so a backward pass that finds another call's there runs its
    forward pass again.
    """

    @torch.inference_mode(False)
    def __init__(self, define: Define, tensors: Sequence[Tensor], taping: bool) -> None:
        self.inputs = [
            t.detach().clone().requires_grad_(taping and t.requires_grad) for t in tensors
        ]
        self.forward, self.backward = torch.cuda.CUDAGraph(), torch.cuda.CUDAGraph()
        self.holder: object = None
        with torch.cuda.device(tensors[0].device), torch.set_grad_enabled(taping):
            aside = torch.cuda.Stream()
            aside.wait_stream(torch.cuda.current_stream())
            with torch.cuda.stream(aside):  # compiling and libraries' set-up cannot be recorded
                results = define(*self.inputs)
                self.by_results = [torch.zeros_like(result) for result in results]
                self._gradients(results)
                del results
            torch.cuda.current_stream().wait_stream(aside)
            with torch.cuda.graph(self.forward, stream=aside):
                results = define(*self.inputs)
            if any(result.requires_grad for result in results):
                with torch.cuda.graph(self.backward, self.forward.pool(), aside):
                    self.gradients = self._gradients(results)
        self.results = [result.detach() for result in results]

    def _gradients(self, results: Sequence[Tensor]) -> Gradients:
        pairs = [(r, by) for r, by in zip(results, self.by_results, strict=True) if r.requires_grad]
        if not pairs:
            return []
        ends, by_ends = zip(*pairs, strict=True)
        wanted = [tensor for tensor in self.inputs if tensor.requires_grad]
        found = iter(torch.autograd.grad(ends, wanted, by_ends, allow_unused=True))
        return [next(found) if tensor.requires_grad else None for tensor in self.inputs]

    def simulate(self, taped: bool, *tensors: Tensor) -> Pass:
        self._run(call := object(), tensors)
        return Pass(tuple(r.clone() for r in self.results), partial(self._adjoint, call, tensors))

    @torch.no_grad()
    def _run(self, call: object, tensors: Sequence[Tensor]) -> None:
        for own, given in zip(self.inputs, tensors, strict=True):
            own.data.copy_(given)
        self.forward.replay()
        self.holder = call

    def _adjoint(
        self, call: object, tensors: Sequence[Tensor], by_results: Gradients, wanted: Any
    ) -> Gradients:
        if self.holder is not call:
            self._run(call, tensors)
        for own, given in zip(self.by_results, by_results, strict=True):
            own.zero_() if given is None else own.copy_(given)
        self.backward.replay()
        self.holder = None  # the backward pass reuses the forward pass's memory
        return [None if gradient is None else gradient.clone() for gradient in self.gradients]
