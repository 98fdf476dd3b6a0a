"""A gated circuit from its inputs to its outputs and back, without autograd.

Around a small circuit, torch's own operations take longer than the recurrence. Arrays here are
contiguous float32, shaped (step, trial, channel).
"""

from typing import Any, NamedTuple

import numpy as np
from torch import Tensor

from gatedloops.errors import InputError
from gatedloops.models.gated import kernel as recurrence
from gatedloops.models.gated.kernel import Form, Matrices, Tape, Trace, rows_of
from gatedloops.models.links import NO_MATRIX, Calls, Link, gradient_of
from gatedloops.simd.blocks import transpose
from gatedloops.simd.jit import inline, kernel, specialised
from gatedloops.simd.lanes import WIDTH, Floats, aligned, load, padded, spread, total
from gatedloops.simd.products import (
    Panels,
    Spans,
    add_outer_into,
    add_outer_products,
    multiply,
    room_for,
)

_NO_PANELS, _NO_VECTOR = room_for(0, 0), np.empty(0, np.float32)


class Running(NamedTuple):
    """What `respond` needs. `w_out` is not transposed, and `drive` is working memory."""

    panels: Matrices
    form: Form
    trace: Trace
    w_in: Panels
    w_out: Panels
    bias: Floats
    output_bias: Floats
    noise_scale: Floats
    drive: Floats


class _Room(NamedTuple):
    """Memory for a number of trials, which is kept since fresh pages are slow."""

    steps: int
    trace: Trace
    drive: Floats
    by_rates: Floats
    by_drive: Floats
    by_tape: Tape
    carried: Floats


class Direct:
    """Made by `GatedCircuit.direct`. It follows the values of the parameters, and nothing else.

    `links` has those of `Matrices`, or None for any that is absent.
    """

    def __init__(
        self,
        form: Form,
        links: Matrices,
        w_in: Link,
        w_out: Link,
        bias: Tensor,
        output_bias: Tensor,
        noise_scale: Floats,
    ) -> None:
        self._form, self._w_in, self._w_out, self._noise_scale = form, w_in, w_out, noise_scale
        self._links, self._biases = [*filter(None, links), w_out, w_in], (bias, output_bias)
        self._parameters = [*(link.weight for link in self._links), *self._biases]
        self._addresses: list[int] = []
        self._forward = Matrices(*(link.forward if link else _NO_PANELS for link in links))
        self._backward = Matrices(*(link.backward if link else _NO_PANELS for link in links))
        self._gradients = Matrices(*(link.gradient if link else NO_MATRIX for link in links))
        self._spans = Matrices(*(panels.spans for panels in self._forward))
        self._inputs, self._units = w_in.forward.values.shape[1], len(bias)
        self._relay, self._outputs = self._backward.a.values.shape[1], len(output_bias)
        self._by_w_out = aligned(self._outputs, padded(self._units))
        self._rooms: dict[tuple[int, bool], _Room] = {}
        self._taped: _Room | None = None
        self._respond: Any = None
        self._differentiate: Any = None

    def forward(self, inputs: Floats, noise: Floats | None = None, taped: bool = True) -> Floats:
        """The outputs, from states of 0. Only a run that is `taped` can go `backward`."""
        steps, trials = inputs.shape[:2]
        _require("inputs", inputs, steps, trials, self._inputs)
        if noise is None:
            noise = np.empty((steps, 0, 0), np.float32)
        else:
            _require("noise", noise, steps, trials, self._units)
        outputs = np.empty((steps, trials, self._outputs), np.float32)
        given = (self.start(steps, trials, taped), inputs, noise, outputs)
        self._respond = self._respond or specialised(_respond_throughout, *given)
        self._respond(*given)
        return outputs

    def start(self, steps: int, trials: int, taped: bool = True) -> Running:
        """Begin a run of at most that many steps, for a kernel that calls `respond` on each."""
        room = self._rooms.get((trials, taped))
        if room is None or (taped and room.steps < steps):
            room = self._rooms[trials, taped] = self._room(steps if taped else 1, trials)
        self._taped = room if taped else None
        self._follow()
        for call in self._calls.forward:
            call()
        ends, (bias, output_bias) = (self._w_in.forward, self._w_out.backward), self._offsets
        rest = (bias, output_bias, self._noise_scale)
        return Running(self._forward, self._form, room.trace, *ends, *rest, room.drive)

    def backward(self, inputs: Floats, by_outputs: Floats) -> None:
        """Add to each `.grad`, given the latest run's inputs and the derivatives by its outputs.

        They may end before the run did. The weights must not have changed since.
        """
        if (room := self._taped) is None:
            raise InputError("a backward pass needs a taped run before it")
        steps, trials = min(len(inputs), room.steps), room.trace.trials
        _require("inputs", inputs, steps, trials, self._inputs)
        _require("the derivatives by the outputs", by_outputs, steps, trials, self._outputs)
        rows, w_in, w_out = steps * trials, self._w_in, self._w_out
        by_read, by_rates = by_outputs.reshape(rows, -1), room.by_rates[:rows]
        by_drive, rates = room.by_drive[:rows], room.trace.rates[trials : trials + rows]
        self._follow()
        for call in self._calls.backward:
            call()
        _read_back(by_read, rates, *w_out.backward, by_rates, self._by_w_out, w_out.gradient)
        given = (self._backward, self._form, room.trace, NO_MATRIX, by_rates, by_drive)
        rest = (room.by_tape, room.carried, self._gradients, self._spans)
        if not self._differentiate:
            self._differentiate = specialised(recurrence.differentiate, *given, *rest)
        self._differentiate(*given, *rest)
        add_outer_into(inputs.reshape(rows, -1), by_drive, w_in.gradient, w_in.forward.spans)
        for call in self._calls.hand_over:
            call()
        for sums, derivatives in zip(self._by_offsets, (by_drive, by_read), strict=True):
            _add_rows(derivatives, sums)

    def _follow(self) -> None:
        """Take the parameters and their gradients anew, if the memory of any has been replaced."""
        if self._where() == self._addresses:
            return
        *inner, w_out, _ = each = [link.calls() for link in self._links]
        self._calls = Calls(
            [call for calls in each for call in calls.forward] + w_out.backward,
            [call for calls in inner for call in calls.backward],
            [call for calls in each for call in calls.hand_over],
        )
        self._offsets = [bias.detach().numpy() for bias in self._biases]
        self._by_offsets = [gradient_of(b) if b.requires_grad else _NO_VECTOR for b in self._biases]
        self._addresses = self._where()

    def _where(self) -> list[int]:
        tensors = self._parameters + [parameter.grad for parameter in self._parameters]
        return [0 if tensor is None else tensor.data_ptr() for tensor in tensors]

    def _room(self, steps: int, trials: int) -> _Room:
        sizes, width = (trials, self._units, self._relay), padded(self._units)
        states, rates = aligned(2 * trials, width), aligned((steps + 1) * trials, width)
        return _Room(
            steps,
            Trace(trials, states, rates, recurrence.tape_for(steps, *sizes)),
            aligned(trials, width),
            aligned(steps * trials, width),
            aligned(steps * trials, width),
            recurrence.by_tape_for(*sizes),
            aligned(2, trials, width),
        )


def _require(name: str, array: Any, *shape: int) -> None:
    if array.shape != shape or array.dtype != np.float32 or not array.flags.c_contiguous:
        raise InputError(
            f"{name} must be contiguous float32 shaped {shape}, not {array.dtype} {array.shape}"
        )
    if not array.size:
        raise InputError(f"{name} are empty: they need a step and a trial")


@inline
def respond(run: Running, step: int, inputs: Floats, noise: Floats, outputs: Floats) -> None:
    """Fill a step's outputs. Arrays are shaped (trial, channel), and `noise` may have no rows."""
    trace, drive = run.trace, run.drive
    if step == 0:
        trace.states[:] = 0
    multiply(inputs, run.w_in, drive, False)
    for row in range(trace.trials):
        for unit in range(len(run.bias)):
            offset = run.bias[unit]
            if len(noise):
                offset += run.noise_scale[unit] * noise[row, unit]
            drive[row, unit] += offset
    recurrence.advance(run.panels, run.form, trace, step, drive)
    rates, w_out = rows_of(trace.rates, step + 1, trace.trials), run.w_out.values
    for row in range(trace.trials):
        for output in range(len(run.output_bias)):  # too few to fill the lanes of a product
            summed = spread(0)
            for panel in range(len(w_out)):
                summed += load(w_out, (panel, output, 0)) * load(rates, (row, panel * WIDTH))
            outputs[row, output] = total(summed) + run.output_bias[output]


@kernel
def _read_back(
    by_outputs: Floats,
    rates: Floats,
    w_out: Floats,
    spans: Spans,
    by_rates: Floats,
    by_w_out: Floats,
    gradient: Floats,
) -> None:
    """Fill `by_rates`, and the transposed `gradient` of W_out unless it is empty."""
    multiply(by_outputs, Panels(w_out, spans), by_rates, False)
    if len(gradient):
        by_w_out[:] = 0
        add_outer_products(by_outputs, rates, by_w_out, spans)
        transpose(by_w_out, gradient, len(by_w_out), len(gradient))


@kernel
def _respond_throughout(run: Running, inputs: Floats, noise: Floats, outputs: Floats) -> None:
    for step in range(len(inputs)):
        respond(run, step, inputs[step], noise[step], outputs[step])


@kernel
def _add_rows(rows: Floats, sums: Floats) -> None:
    for row in range(len(rows)):
        for column in range(len(sums)):
            sums[column] += rows[row, column]
