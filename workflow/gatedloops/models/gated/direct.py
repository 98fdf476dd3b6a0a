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
from gatedloops.models.links import NO_MATRIX, Held, Link
from gatedloops.simd.jit import inline, kernel
from gatedloops.simd.lanes import Floats, aligned, padded
from gatedloops.simd.products import Panels, add_outer_into, multiply, multiply_into, room_for

_NO_PANELS = room_for(0, 0)


class Running(NamedTuple):
    """What `respond` needs. `drive` and `read` are its working memory."""

    panels: Matrices
    form: Form
    trace: Trace
    w_in: Panels
    w_out: Panels
    bias: Floats
    output_bias: Floats
    noise_scale: Floats
    drive: Floats
    read: Floats


class _Room(NamedTuple):
    """Memory for a number of trials, which is kept since fresh pages are slow."""

    steps: int
    trace: Trace
    drive: Floats
    read: Floats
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
        self._links = [*filter(None, links), w_out, w_in]
        self._bias, self._output_bias = Held(bias), Held(output_bias)
        self._forward = Matrices(*(link.forward if link else _NO_PANELS for link in links))
        self._backward = Matrices(*(link.backward if link else _NO_PANELS for link in links))
        self._gradients = Matrices(*(link.gradient if link else NO_MATRIX for link in links))
        self._spans = Matrices(*(panels.spans for panels in self._forward))
        self._inputs, self._units = w_in.forward.values.shape[1], len(bias)
        self._relay, self._outputs = self._backward.a.values.shape[1], len(output_bias)
        self._rooms: dict[tuple[int, bool], _Room] = {}
        self._taped: _Room | None = None

    def forward(self, inputs: Floats, noise: Floats | None = None, taped: bool = True) -> Floats:
        """The outputs, from states of 0. Only a run that is `taped` can go `backward`."""
        steps, trials = inputs.shape[:2]
        _require("inputs", inputs, steps, trials, self._inputs)
        if noise is None:
            noise = np.empty((steps, 0, 0), np.float32)
        else:
            _require("noise", noise, steps, trials, self._units)
        outputs = np.empty((steps, trials, self._outputs), np.float32)
        _respond_throughout(self.start(steps, trials, taped), inputs, noise, outputs)
        return outputs

    def start(self, steps: int, trials: int, taped: bool = True) -> Running:
        """Begin a run of at most that many steps, for a kernel that calls `respond` on each."""
        room = self._rooms.get((trials, taped))
        if room is None or (taped and room.steps < steps):
            room = self._rooms[trials, taped] = self._room(steps if taped else 1, trials)
        self._taped = room if taped else None
        for link in self._links:
            link.pack_forward()
        ends = (self._w_in.forward, self._w_out.forward)
        rest = (self._bias.values(), self._output_bias.values(), self._noise_scale)
        return Running(self._forward, self._form, room.trace, *ends, *rest, room.drive, room.read)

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
        for link in self._links[:-1]:
            link.pack_backward()
        multiply_into(by_read, w_out.backward, by_rates, False)
        recurrence.differentiate(
            self._backward,
            self._form,
            room.trace,
            NO_MATRIX,
            by_rates,
            by_drive,
            room.by_tape,
            room.carried,
            self._gradients,
            self._spans,
        )
        add_outer_into(inputs.reshape(rows, -1), by_drive, w_in.gradient, w_in.forward.spans)
        add_outer_into(rates, by_read, w_out.gradient, w_out.forward.spans)
        for link in self._links:
            link.hand_over()
        for bias, derivatives in [(self._bias, by_drive), (self._output_bias, by_read)]:
            if bias.parameter.requires_grad:
                _add_rows(derivatives, bias.gradient())

    def _room(self, steps: int, trials: int) -> _Room:
        sizes, width = (trials, self._units, self._relay), padded(self._units)
        states, rates = aligned(2 * trials, width), aligned((steps + 1) * trials, width)
        return _Room(
            steps,
            Trace(trials, states, rates, recurrence.tape_for(steps, *sizes)),
            aligned(trials, width),
            aligned(trials, padded(self._outputs)),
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
    trace, drive, read = run.trace, run.drive, run.read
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
    multiply(rows_of(trace.rates, step + 1, trace.trials), run.w_out, read, False)
    for row in range(trace.trials):
        for output in range(len(run.output_bias)):
            outputs[row, output] = read[row, output] + run.output_bias[output]


@kernel
def _respond_throughout(run: Running, inputs: Floats, noise: Floats, outputs: Floats) -> None:
    for step in range(len(inputs)):
        respond(run, step, inputs[step], noise[step], outputs[step])


@kernel
def _add_rows(rows: Floats, total: Floats) -> None:
    for row in range(len(rows)):
        for column in range(len(total)):
            total[column] += rows[row, column]
