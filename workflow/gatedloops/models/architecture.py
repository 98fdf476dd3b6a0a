"""The settings of the gated circuit."""

from typing import Annotated, Literal

from pydantic import Field

from gatedloops.schema import Count, NonNegative, Positive, Settings

Activation = Literal["linear", "relu", "sigmoid", "tanh", "softplus"]
Units = Annotated[Count, Field(le=4096)]
Sparsity = Annotated[NonNegative, Field(le=1)]

COUPLINGS = ("vanilla", "additive", "multiplicative", "combined", "constant", "shuffled")


class Dale(Settings):
    """At the start, a unit's inhibitory weights sum to `inhibition` times its excitatory ones, and
    under additive coupling B A has the spectral radius `loop_radius`."""

    excitatory_share: Annotated[Positive, Field(ge=0.5, le=1)]
    inhibition: Positive
    loop_radius: Positive


class Architecture(Settings):
    """`alpha` is dt / τ. `gate` bounds the feedback of every coupling but the additive one.

    `initial_weights` is how W, A and B are drawn: "kaiming" for N(0, 2 / fan-in), "uniform" for
    PyTorch's default, or the SD of a normal distribution.
    """

    units: Units = 128
    feedback_units: Units = 128
    activation: Activation = "relu"
    gate: Activation = "sigmoid"
    alpha: Annotated[Positive, Field(le=1)] = 0.2
    noise_sd: NonNegative = 0.05
    initial_weights: Literal["kaiming", "uniform"] | Positive = "kaiming"
    output_gain: Positive = 0.4
    feedback_sparsity: Sparsity = 0
    frozen_feedback: bool = False
