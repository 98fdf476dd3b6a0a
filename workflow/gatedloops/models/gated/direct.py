"""A gated circuit from its inputs to its outputs and back, without autograd.

Around a small circuit, torch's own operations take longer than the recurrence. Arrays here are
contiguous float32, shaped (step, trial, channel).
"""

from typing import Any, NamedTuple

import numpy as np
from torch import Tensor

from gatedloops.errors import InputError
from gatedloops.models.gated import direct_kernel
from gatedloops.models.gated.direct_kernel import Parameters, Returning, Running
from gatedloops.models.gated.kernel import Form, Links, Matrices, Trace, by_tape_for, tape_for
from gatedloops.models.links import NO_LINK, NO_LISTING, NO_MATRIX, NO_SOURCE, Linked, gradient_of
from gatedloops.models.padding import whole_lanes
from gatedloops.simd import narrow
from gatedloops.simd.jit import trusting
from gatedloops.simd.lanes import Floats, aligned, padded

_NO_VECTOR = np.empty(0, np.float32)

_begin, _forward = trusting(direct_kernel.begin), trusting(direct_kernel.forward)
_backward = trusting(direct_kernel.backward)


class Room(NamedTuple):
    """All that the kernels need for a number of trials. It is kept, since fresh pages are slow."""

    steps: int
    trials: int
    run: Running
    parameters: Parameters
    returning: Returning

    @property
    def rows(self) -> int:
        """The trials, with any spare ones."""
        return self.run.trace.trials


class Direct:
    """Made by `GatedCircuit.direct`. It follows the values of the parameters, and nothing else.

    `links` has those of `Matrices`, or None for any that is absent.
    """

    def __init__(
        self,
        form: Form,
        links: Matrices,
        w_in: Linked,
        w_out: Linked,
        bias: Tensor,
        output_bias: Tensor,
        noise_scale: Floats,
    ) -> None:
        self._form, self._noise_scale, self._centre = form, noise_scale, NO_MATRIX
        self._linked, self._biases = [*links, w_in, w_out], (bias, output_bias)
        self._parameters = [*(each.weight for each in filter(None, self._linked)), *self._biases]
        self._addresses: list[int] = []
        if links.gated:
            links.gated.list_if_scattered()
        self._listing = links.gated.listing if links.gated else NO_LISTING
        self.inputs, self.units, self.outputs = w_in.weight.shape[1], len(bias), len(output_bias)
        self._relay = len(links.a.weight) if links.a else 0
        self._is_small = max(self.units, self._relay, self.outputs) <= narrow.COLUMNS
        self._rooms: dict[tuple[int, bool, bool], Room] = {}
        self._taped: Room | None = None

    def centre_readout(self, centre: Tensor) -> None:
        """From now on, read out the rates less these constants."""
        self._centre = whole_lanes(centre.reshape(1, self.units))
        self._rooms.clear()

    def forward(self, inputs: Floats, noise: Floats | None = None, taped: bool = True) -> Floats:
        """The outputs, from states of 0. Only a run that is `taped` can go `backward`."""
        steps, trials = inputs.shape[:2]
        require_array("inputs", inputs, steps, trials, self.inputs)
        if noise is None:
            noise = np.empty((steps, 0, 0), np.float32)
        else:
            require_array("noise", noise, steps, trials, self.units)
        room = self._begun(self.room(steps, trials, taped), taped)
        outputs = np.empty((steps, room.rows, self.outputs), np.float32)
        _forward(room.run, _with_rows(inputs, room.rows), noise, outputs)
        return np.ascontiguousarray(outputs[:, :trials])

    def start(self, steps: int, trials: int) -> Running:
        """Begin a taped run of at most that many steps, for a kernel that calls `respond`."""
        return self._begun(self.room(steps, trials, True, spare=False), True).run

    def backward(self, inputs: Floats, by_outputs: Floats) -> None:
        """Add to each `.grad`, given the latest run's inputs and the derivatives by its outputs.

        They may end before the run did. The weights must not have changed since.
        """
        if (room := self._taped) is None:
            raise InputError("a backward pass needs a taped run before it")
        steps, trials = min(len(inputs), room.steps), room.trials
        require_array("inputs", inputs, steps, trials, self.inputs)
        require_array("the derivatives by the outputs", by_outputs, steps, trials, self.outputs)
        self._follow()
        given = (_with_rows(x, room.rows).reshape(-1, x.shape[2]) for x in (inputs, by_outputs))
        _backward(room.run, self._present, room.returning, *given)

    def room(self, steps: int, trials: int, taped: bool = True, spare: bool = True) -> Room:
        """For a run that replaces the latest. With `spare` trials, activity may be narrow."""
        self._follow()
        self._taped, key = None, (trials, taped, spare and self._is_small)
        room = self._rooms.get(key)
        if room is None or (taped and room.steps < steps):
            room = self._rooms[key] = self._room(steps if taped else 1, trials, key[2])
        return room

    def _begun(self, room: Room, taped: bool) -> Room:
        _begin(room.run, room.parameters)
        self._taped = room if taped else None
        return room

    def _follow(self) -> None:
        """Take the parameters and their gradients anew, if the memory of any has been replaced."""
        if self._where() == self._addresses and self._rooms:
            return
        sources = tuple(each.source() if each else NO_SOURCE for each in self._linked)
        self._bias, output_bias = (bias.detach().numpy() for bias in self._biases)
        by_biases = (gradient_of(b) if b.requires_grad else _NO_VECTOR for b in self._biases)
        self._present = Parameters(sources, output_bias, self._centre, *by_biases)
        self._addresses = self._where()
        for key, room in self._rooms.items():
            run = room.run._replace(bias=self._bias)
            self._rooms[key] = room._replace(run=run, parameters=self._present)

    def _where(self) -> list[int]:
        tensors = self._parameters + [parameter.grad for parameter in self._parameters]
        return [0 if tensor is None else tensor.data_ptr() for tensor in tensors]

    def _room(self, steps: int, trials: int, is_narrow: bool) -> Room:
        rows, width, relay, form = trials, padded(self.units), padded(self._relay), self._form
        if is_narrow:
            rows, width, relay = trials + -trials % narrow.ROWS, narrow.COLUMNS, narrow.COLUMNS
            form = form._replace(alpha=np.tile(form.alpha[:width], narrow.ROWS))
        states, rates = aligned(2 * rows, width), aligned((steps + 1) * rows, width)
        trace = Trace(rows, states, rates, tape_for(steps, rows, width, relay))
        *links, w_in, w_out = (each.link if each else NO_LINK for each in self._linked)
        rest = (self._bias, aligned(self.outputs), self._noise_scale, aligned(rows, width))
        returning = Returning(
            aligned(steps * rows, width),
            aligned(steps * rows, width),
            by_tape_for(rows, width, relay),
            aligned(2, rows, width),
            aligned(self.outputs, padded(self.units)),
            aligned(self.outputs),
        )
        run = Running(Links._make([*links, self._listing]), w_in, w_out, form, trace, *rest)
        return Room(steps, trials, run, self._present, returning)


def require_array(name: str, array: Any, *shape: int) -> None:
    if array.shape != shape or array.dtype != np.float32 or not array.flags.c_contiguous:
        raise InputError(
            f"{name} must be contiguous float32 shaped {shape}, not {array.dtype} {array.shape}"
        )
    if not array.size:
        raise InputError(f"{name} are empty: they need a step and a trial")


def _with_rows(array: Floats, rows: int) -> Floats:
    spare = rows - array.shape[1]
    return np.pad(array, [(0, 0), (0, spare), (0, 0)]) if spare else array
