"""What decides one training run of the three-area circuit, but for the seed."""

from typing import Annotated

from pydantic import Field

from gatedloops.models.architecture import Activation, Dale, Sparsity, TimeConstant
from gatedloops.schema import Count, NonNegative, Positive, Settings
from gatedloops.tasks.protocol import SelectionTask
from gatedloops.training.couplings import PinnedCoupling
from gatedloops.training.course import Course


class Cortex(Settings):
    """`thalamic_sparsity` is the share of links to and from the pulvinar that are absent."""

    tau_ms: TimeConstant
    input_gain: NonNegative
    thalamic_sparsity: Annotated[Sparsity, Field(lt=1)]


class Anatomy(Settings):
    """`units` is for each cortical area. Only excitatory units link the areas."""

    units: Annotated[Count, Field(ge=8, le=2048)]
    pulvinar_units: Annotated[Count, Field(le=4096)]
    ppc: Cortex
    pfc: Cortex
    link_density: Annotated[NonNegative, Field(le=1)]
    activation: Activation
    gate: Activation
    noise_sd: NonNegative
    output_gain: Positive
    dale: Dale


class PulvinarCondition(Course):
    task: SelectionTask
    coupling: PinnedCoupling
    anatomy: Anatomy
