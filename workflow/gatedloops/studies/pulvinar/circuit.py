"""PPC, pulvinar and PFC as one gated circuit.

The first half of its units is PPC and the second PFC. Excitatory units lie next to the middle, so
that the links between the areas form two compact blocks.
"""

import torch
from torch import Tensor

from gatedloops.models.architecture import STEP_MS, Architecture
from gatedloops.models.gated.dale import dale_circuit, signs_of
from gatedloops.models.gated.network import GatedCircuit
from gatedloops.randomness import stream
from gatedloops.studies.pulvinar.condition import PulvinarCondition
from gatedloops.tasks.selection import INPUTS, OUTPUTS
from gatedloops.training.own_code import resolve, vetted


def build(condition: PulvinarCondition, seed: int) -> GatedCircuit:
    """The pulvinar gates the links between the areas, adds to both areas, or is absent."""
    anatomy, rng = condition.anatomy, stream(seed, "anatomy")
    n, m = 2 * anatomy.units, anatomy.pulvinar_units
    own = signs_of(anatomy.units, anatomy.dale.excitatory_share)
    signs, in_pfc = torch.cat([own.flip(0), own]), torch.arange(n) >= anatomy.units

    def by_area(name: str) -> Tensor:
        return torch.where(in_pfc, getattr(anatomy.pfc, name), getattr(anatomy.ppc, name))

    def chance(*shape: int) -> Tensor:
        return torch.from_numpy(rng.random(shape))

    between = in_pfc[:, None] != in_pfc
    links = between & (signs[:, None] > 0) & (signs > 0) & (chance(n, n) < anatomy.link_density)
    masks = {
        "w": links | ~between,
        "coupled": between,
        "a": chance(m, n) >= by_area("thalamic_sparsity"),
        "b": chance(n, m) >= by_area("thalamic_sparsity")[:, None],
        "w_in": by_area("input_gain")[:, None].expand(n, INPUTS),
        "w_out": in_pfc.expand(OUTPUTS, n),
    }
    design = Architecture(
        units=n,
        feedback_units=m,
        activation=anatomy.activation,
        gate=anatomy.gate,
        noise_sd=anatomy.noise_sd,
        output_gain=anatomy.output_gain,
    )
    network = dale_circuit(
        INPUTS,
        OUTPUTS,
        resolve(condition.coupling),
        design,
        anatomy.dale,
        seed=seed,
        signs=signs,
        masks=masks,
        alpha=STEP_MS / by_area("tau_ms"),
    )
    return vetted(network, condition.coupling)


def areas(activity: Tensor) -> dict[str, Tensor]:
    """Each area's units, excitatory ones first."""
    ppc, pfc = activity.chunk(2, -1)
    return {"ppc": ppc.flip(-1), "pfc": pfc}
