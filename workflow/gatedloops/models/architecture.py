"""The settings of the rate networks, and of the gate that spiking ones share with them."""

from typing import Annotated, Literal

from pydantic import Field

from gatedloops.schema import Count, NonNegative, Positive, Real, Settings

STEP_MS = 20
"""Of every rate network that lives in real time."""

TimeConstant = Annotated[Real, Field(ge=STEP_MS)]
Activation = Literal["linear", "relu", "sigmoid", "tanh", "softplus", "retanh"]
Units = Annotated[Count, Field(le=4096)]
Sparsity = Annotated[NonNegative, Field(le=1)]

COUPLINGS = ("vanilla", "additive", "multiplicative", "combined", "constant", "shuffled")


class Dale(Settings):
    """How the initial weights are scaled, under every coupling.

    W is multiplied by `gain`. Its excitatory columns are then shrunk to balance the inhibitory
    ones, and those are multiplied by `inhibition`. B A has the spectral radius `loop_radius`.
    """

    excitatory_share: Annotated[Positive, Field(ge=0.5, le=1)]
    inhibition: Positive
    loop_radius: Positive
    gain: Positive = 1


class Coincidence(Settings):
    """The gate M ← λ M + η r rᵀ, with λ as `decay` and η as `gain`."""

    decay: Annotated[NonNegative, Field(lt=1)]
    gain: Positive


class Layer(Settings):
    """`alpha` is dt / τ.

    `initial_weights` is how W, A and B are drawn: "kaiming" for N(0, 2 / fan-in), "uniform" for
    PyTorch's default, or the SD of a normal distribution.
    """

    units: Units = 128
    activation: Activation = "relu"
    alpha: Annotated[Positive, Field(le=1)] = 0.2
    initial_weights: Literal["kaiming", "uniform"] | Positive = "kaiming"
    output_gain: Positive = 0.4


class Architecture(Layer):
    """Of a gated circuit. `gate` bounds the feedback of every coupling but the additive one."""

    feedback_units: Units = 128
    gate: Activation = "sigmoid"
    noise_sd: NonNegative = 0.05
    feedback_sparsity: Sparsity = 0
    frozen_feedback: bool = False


class Reader(Layer):
    """Of a network that classifies a sequence by its mean or its last rates.

    Its rates are bounded by default, since a self-gated network with unbounded ones explodes.
    """

    activation: Activation = "retanh"
    readout: Literal["mean", "last"] = "mean"
