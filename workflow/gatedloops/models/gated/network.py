"""A rate network whose activity returns to it through a feedforward relay (Zhang et al. 2025).

    τ dx/dt = -x + Γ(r, h) + W_in u + b,   r = φ(x),   h = g(B φ(A r)),   y = W_out r + b_out

Matrices are indexed [post, pre], and activity is shaped (step, trial, unit).
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple, Self

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import linear

from gatedloops.errors import InputError
from gatedloops.models import couplings
from gatedloops.models.architecture import Architecture
from gatedloops.models.couplings import ACTIVATIONS, Coupling
from gatedloops.models.devices import suits_kernels
from gatedloops.models.fusion import fuse
from gatedloops.models.gated import fused, learned
from gatedloops.models.gated.direct import Direct
from gatedloops.models.gated.kernel import Matrices
from gatedloops.models.guards import (
    all_finite,
    as_input,
    redefines,
    require_finite,
    require_shape,
    require_shapes,
    require_sizes,
)
from gatedloops.models.initial import as_floats, input_weights, readout_weights, recurrent_weights
from gatedloops.models.links import Linked
from gatedloops.models.scan import scan
from gatedloops.models.views import holding, tensors_of, view
from gatedloops.randomness import stream

_MATRICES = ("w", "a", "b", "w_in", "w_out")
_STRUCTURE = ("matrix", "weights")


class Activity(NamedTuple):
    """A circuit's activity after each step."""

    outputs: Tensor
    rates: Tensor
    states: Tensor


class Weights(NamedTuple):
    """The matrices as they act. The coupling applies to `coupled`, and `plain` bypasses it."""

    coupled: Tensor
    plain: Tensor | None
    a: Tensor
    b: Tensor


class GatedCircuit(nn.Module):
    """The gated circuit. One seed and size give the same initial weights under any coupling.

    `coupling` is a name in `couplings.BY_NAME`, a function like those, or an `nn.Module` class or
    instance whose `forward` is one. `alpha` gives each unit its own dt / τ. `masks` has 0/1 tensors
    for any of "w", "a", "b", "w_in" and "w_out", and under "coupled" for the synapses of W that the
    coupling applies to. `signs` has ±1 for the sources of any of those matrices (Dale's law).
    With `fused`, float32 on a CPU runs on the kernel.
    """

    coupling: Coupling
    _working: nn.Module | None = None
    alpha: Tensor
    constant_gate: Tensor
    _sparse: tuple[dict[str, bytes], fused.Sparse] = ({}, {})

    def __init__(
        self,
        inputs: int,
        outputs: int,
        coupling: str | Coupling | type[nn.Module] = "multiplicative",
        architecture: Architecture | None = None,
        *,
        seed: int,
        alpha: Tensor | None = None,
        masks: Mapping[str, Tensor] | None = None,
        signs: Mapping[str, Tensor] | None = None,
        fused: bool = True,
    ) -> None:
        super().__init__()
        self.architecture = design = architecture or Architecture()
        if isinstance(coupling, type | nn.Module):
            self.coupling = learned.build(coupling, design, seed)
        elif callable(coupling):
            self.coupling = coupling
        elif coupling in couplings.BY_NAME:
            self.coupling = couplings.BY_NAME[coupling]
        else:
            raise InputError(f"coupling {coupling} is not one of {', '.join(couplings.BY_NAME)}")
        self.name, self.fused = coupling if isinstance(coupling, str) else "custom", fused
        self.gate = "linear" if self.coupling is couplings.additive else design.gate
        n, m = design.units, design.feedback_units
        learns_feedback = not design.frozen_feedback and self.coupling is not couplings.vanilla
        self.w = nn.Parameter(recurrent_weights(design, n, n, seed, "w"))
        self.a = nn.Parameter(recurrent_weights(design, m, n, seed, "a"), learns_feedback)
        self.b = nn.Parameter(recurrent_weights(design, n, m, seed, "b"), learns_feedback)
        self.w_in = nn.Parameter(input_weights(design, inputs, seed))
        self.w_out = nn.Parameter(readout_weights(design, outputs, seed))
        self.bias, self.output_bias = (
            nn.Parameter(torch.zeros(n)),
            nn.Parameter(torch.zeros(outputs)),
        )
        self.register_buffer(
            "alpha", as_floats(design.alpha if alpha is None else alpha).expand(n).clone()
        )
        self.register_buffer("constant_gate", torch.tensor(0.5))
        self._add_structure("mask", masks or {})
        self._add_structure("signs", signs or {})
        for name in ("a", "b") if design.feedback_sparsity else ():
            size = getattr(self, name).numel()
            kept = stream(seed, f"{name} kept").permutation(size) >= design.feedback_sparsity * size
            mask = as_floats(kept).view_as(getattr(self, name)) * getattr(self, f"{name}_mask", 1)
            self.register_buffer(f"{name}_mask", mask)

    def forward(
        self, inputs: Tensor, noise: Tensor | None = None, initial: Tensor | None = None
    ) -> Activity:
        """Run from the `initial` states, or 0. `noise` is standard normal, like them in shape."""
        return self.read(*self.recur(self.drive(inputs, noise), initial))

    def drive(self, inputs: Tensor, noise: Tensor | None) -> Tensor:
        """W_in u + b + noise."""
        w_in = self.matrix("w_in")
        require_shape("w_in", w_in, (self.architecture.units, "input"))
        inputs = as_input("inputs", inputs, ("step", "trial", w_in.shape[1]), w_in)
        drive = linear(inputs, w_in, self.bias)
        if noise is None:
            return drive
        return drive.addcmul(_spread("noise", noise, drive.shape, drive), self._noise_scale())

    def recur(self, drive: Tensor, initial: Tensor | None = None) -> tuple[Tensor, Tensor]:
        """The states and rates under this drive."""
        weights = self._checked_weights()
        drive = as_input("drive", drive, ("step", "trial", len(self.alpha)), weights.coupled)
        shape = drive.shape[1:]
        x = drive.new_zeros(shape) if initial is None else _spread("initial", initial, shape, drive)
        if not self._suits_kernel(weights, drive, x):
            return self._started(len(x))._define(drive, x, weights)

        def define(drive: Tensor, x: Tensor, _: Tensor, *matrices: Any) -> tuple[Tensor, Tensor]:
            return self._define(drive, x, Weights(*matrices))

        simulate = partial(fused.simulate, self._equations())
        states, rates = fuse(simulate, define, drive, x, self.alpha, *weights)
        return states, rates

    def step(self, x: Tensor, drive: Tensor, weights: Weights) -> tuple[Tensor, tuple[Tensor]]:
        """Euler's method, in the form that `scan` takes."""
        rates = ACTIVATIONS[self.architecture.activation](x)
        x = torch.lerp(x, self.recurrent_drive(rates, weights) + drive, self.alpha)
        return x, (x,)

    def read(self, states: Tensor, rates: Tensor) -> Activity:
        return Activity(linear(rates, self.matrix("w_out"), self.output_bias), rates, states)

    @torch.no_grad()
    def stepper(self, trials: int) -> Callable[[np.ndarray, np.ndarray], np.ndarray]:
        """A function that runs a step at a time from 0, for inputs that depend on the outputs.

        It takes a step's inputs and its row of `offsets`, and gives its outputs. It is made anew
        for each batch of trials, and after any change of the weights.
        """
        require_sizes(trials=trials)
        w_in, w_out = (_array(self.matrix(name)).T.copy() for name in ("w_in", "w_out"))
        bias, state = _array(self.output_bias).copy(), self.w.new_zeros(trials, len(self.w))
        circuit = self._started(trials)
        weights = Weights(*(w if w is None else w.clone() for w in self._checked_weights()))  # type: ignore[arg-type]

        @torch.no_grad()
        def advance(drive: np.ndarray) -> np.ndarray:
            nonlocal state
            external = torch.from_numpy(drive[None]).to(self.w)
            (state,), (rates,) = circuit._define(external, state, weights)
            return _array(rates)

        if self._suits_kernel(weights):
            advance = fused.stepper(self._equations(), trials, self.alpha, *weights)  # type: ignore[assignment]
        return lambda inputs, offset: advance(inputs.dot(w_in) + offset).dot(w_out) + bias

    @torch.no_grad()
    def direct(self) -> Direct | None:
        """The whole circuit on kernels, for training without autograd. None if they cannot run it.

        It is made anew after any change other than to the values of the parameters.
        """
        own = tensors_of(self).values()
        if (
            not self._suits_kernel(self._checked_weights(), *own)
            or not all(tensor.is_contiguous() for tensor in self.parameters())
            or any(tensor.requires_grad for tensor in self.buffers())
            or redefines(self, GatedCircuit, "forward", "drive", "recur", "read", *_STRUCTURE)
        ):
            return None
        n = self.architecture.units
        require_shapes(self, w_in=(n, "input"), bias=(n,), w_out=(len(self.output_bias), n))
        # With weights of 1, each matrix as it acts is the factor that its structure applies.
        ones = view(self, **{name: torch.ones_like(getattr(self, name)) for name in _MATRICES})
        form, _, factors = fused.arrange(self._equations(), self.alpha, *ones.weights())

        def link(name: str, factor: np.ndarray) -> Linked:
            signed = f"{name}_signs" in self._buffers
            return Linked(getattr(self, name), factor, signed, back=name != "w_in")

        pairs = zip(("w", "w", "a", "b"), factors, strict=True)
        links = Matrices(*(link(name, factor) if len(factor) else None for name, factor in pairs))
        w_in, w_out = (link(name, _array(ones.matrix(name))) for name in ("w_in", "w_out"))
        scale = _array(self._noise_scale())
        return Direct(form, links, w_in, w_out, self.bias, self.output_bias, scale)

    def offsets(self, noise: Tensor | None, steps: int) -> np.ndarray:
        """The bias and noise of each step."""
        if noise is None:
            return _array(self.bias.expand(steps, -1))
        return _array(torch.addcmul(self.bias, noise, self._noise_scale()))

    def feedback(self, rates: Tensor, weights: Weights) -> Tensor:
        """h = g(B φ(A r))."""
        relay = ACTIVATIONS[self.architecture.activation](linear(rates, weights.a))
        return ACTIVATIONS[self.gate](linear(relay, weights.b))

    def recurrent_drive(self, rates: Tensor, weights: Weights) -> Tensor:
        """Γ. Outside a trial, a coupling with state has that of a trial's first step."""
        feedback = rates if self.coupling is couplings.vanilla else self.feedback(rates, weights)
        working = self._started(len(rates))._working
        drive = (self.coupling if working is None else working)(rates, feedback, weights.coupled)
        return drive if weights.plain is None else drive + linear(rates, weights.plain)

    def matrix(self, name: str) -> Tensor:
        """A matrix after its signs and mask."""
        weight: Tensor = getattr(self, name)
        if (signs := self._buffers.get(f"{name}_signs")) is not None:
            weight = weight.abs() * signs
        return weight if (mask := self._buffers.get(f"{name}_mask")) is None else weight * mask

    def weights(self) -> Weights:
        coupled, plain = self.matrix("w"), None
        if (mask := self._buffers.get("coupled_mask")) is not None:
            coupled, plain = (gated := coupled * mask), coupled - gated
        if self.name == "constant":
            coupled = coupled * self.constant_gate**2
        return Weights(coupled, plain, self.matrix("a"), self.matrix("b"))

    def _started(self, trials: int) -> Self:
        """The circuit for one batch of trials, with a working copy of a module coupling."""
        if self._working is not None or not isinstance(self.coupling, nn.Module):
            return self
        return view(self, _working=learned.working_copy(self.coupling, trials, self.w))

    def _define(self, drive: Tensor, x: Tensor, weights: Weights) -> tuple[Tensor, Tensor]:
        def step(x: Tensor, external: Tensor) -> tuple[Tensor, tuple[Tensor]]:
            return self.step(x, external, weights)

        _, (states,) = scan(step, x, drive, compiled=self._working is None)
        if self._working is not None:
            learned.require_same_parameters(self.get_submodule("coupling"), self._working)
        return states, ACTIVATIONS[self.architecture.activation](states)

    def _checked_weights(self) -> Weights:
        n, weights = self.architecture.units, self.weights()
        require_shape("w", weights.coupled, (n, n))
        if weights.plain is not None:
            require_shape("the uncoupled part of w", weights.plain, (n, n))
        require_shape("a", weights.a, ("feedback unit", n))
        require_shape("b", weights.b, (n, len(weights.a)))
        require_shape("alpha", self.alpha, (n,))
        require_finite(self, "alpha")
        return weights

    def _equations(self) -> fused.Equations:
        activation, sparse = self.architecture.activation, self._sparse_parts()
        return fused.Equations(self.coupling, activation, self.gate, sparse)

    def _sparse_parts(self) -> fused.Sparse:
        """The kernel skips blocks that the masks leave empty, where that can change no result."""
        found = ((name, self._buffers.get(f"{name}_mask")) for name in ("w", "coupled", "a", "b"))
        masks = {name: mask for name, mask in found if mask is not None}
        if (
            not masks
            or redefines(self, GatedCircuit, *_STRUCTURE)
            or any(m.requires_grad or m.shape != _like(self, k).shape for k, m in masks.items())
        ):
            return {}
        # Their content is compared, since an edit through `.data` or NumPy leaves no other trace.
        content = {name: mask.numpy().tobytes() for name, mask in masks.items()}
        if content != self._sparse[0]:
            self._sparse = (content, fused.sparse_parts(masks))
        return self._sparse[1]

    def _noise_scale(self) -> Tensor:
        return self.architecture.noise_sd * (2 / self.alpha).sqrt()

    def _suits_kernel(self, weights: Weights, *given: Tensor) -> bool:
        """The kernel skips silent units and empty blocks, which would hide a weight that is NaN."""
        usual = self._is_usual() and suits_kernels(self.alpha, *given, *weights)
        return usual and all_finite(*weights)

    def _is_usual(self) -> bool:
        """Whether the kernel knows these equations. It has no gradient for α."""
        return (
            self.fused
            and not self.alpha.requires_grad
            and any(self.coupling is known for known in fused.FORMS)
            and not redefines(self, GatedCircuit, "feedback", "recurrent_drive", "step")
        )

    def _add_structure(self, kind: str, given: Mapping[str, Tensor]) -> None:
        for name, values in given.items():
            if name not in (*_MATRICES, *(["coupled"] if kind == "mask" else [])):
                raise InputError(f"there is no {kind} for {name}; the matrices are {_MATRICES}")
            shape = _like(self, name).shape
            shape = shape if kind == "mask" else shape[1:]
            if values.shape != shape:
                raise InputError(f"the {kind} for {name} must be shaped {tuple(shape)}")
            self.register_buffer(f"{name}_{kind}", as_floats(values))


def run_together(circuits: Sequence[GatedCircuit], inputs: Tensor, noise: Tensor) -> Tensor:
    """The outputs of circuits that differ only in their tensors, run as one model.

    The first axis of the inputs, the noise and the outputs is the circuit.
    """
    first = circuits[0]
    if not first._is_usual():
        each = zip(circuits, inputs, noise, strict=True)
        return torch.stack([circuit(*given).outputs for circuit, *given in each])
    own = list(map(tensors_of, circuits))

    def run(inputs: Tensor, noise: Tensor, tensors: dict[str, Tensor]) -> Tensor:
        return holding(first, tensors)(inputs, noise).outputs

    stacked = {name: torch.stack([tensors[name] for tensors in own]) for name in own[0]}
    return torch.vmap(run)(inputs, noise, stacked)


def _like(circuit: GatedCircuit, mask: str) -> Tensor:
    matrix: Tensor = getattr(circuit, "w" if mask == "coupled" else mask)
    return matrix


def _spread(name: str, tensor: Tensor, shape: torch.Size, like: Tensor) -> Tensor:
    """An input that is broadcast to `shape`."""
    with suppress(RuntimeError, AttributeError):
        tensor = tensor if tensor.shape == shape else tensor.expand(shape)
    return as_input(name, tensor, shape, like)


def _array(tensor: Tensor) -> np.ndarray:
    return tensor.detach().cpu().numpy()
