"""One time step of conductance-based integrate-and-fire cells."""

import math
from typing import NamedTuple

import torch
from torch import Tensor

from gatedloops.models.conductance.circuit import CellType, Circuit


class CellState(NamedTuple):
    v: Tensor
    g_e: Tensor
    g_i: Tensor
    refractory: Tensor
    z: Tensor


def spike(excess: Tensor) -> Tensor:
    """1 where ξ ≥ 0, with the surrogate derivative 1 / (1 + |ξ|)²."""
    smooth = excess / (1 + excess.abs())
    return (excess >= 0).to(excess.dtype) + (smooth - smooth.detach())


def cell_step(
    state: CellState,
    excitation: Tensor | float,
    inhibition: Tensor | float,
    cells: CellType,
    circuit: Circuit,
    damping: float,
    tonic_us: float = 0.0,
) -> CellState:
    """C dV/dt = -g_L (V - E_L) - g_e (V - E_e) - g_i (V - E_i), by exponential Euler.

    `tonic_us` adds to g_i. Every derivative through the change of voltage is divided by `damping`.
    """
    g_e = math.exp(-circuit.dt_ms / circuit.tau_ampa_ms) * state.g_e + excitation
    g_i = math.exp(-circuit.dt_ms / circuit.tau_gaba_ms) * state.g_i + inhibition
    g = cells.leak_us + tonic_us + g_e + g_i
    v_infinity = (
        cells.leak_us * circuit.rest_mv
        + g_e * circuit.excitatory_reversal_mv
        + (g_i + tonic_us) * circuit.inhibitory_reversal_mv
    ) / g
    change = (state.v - v_infinity) * torch.expm1(-circuit.dt_ms / cells.capacitance_nf * g)
    u = state.v + (change.detach() + (change - change.detach()) / damping)
    refractory = (state.refractory - 1).clamp(min=0)
    z = spike(u - circuit.threshold_mv) * (refractory == 0)
    refractory = torch.where(z > 0, circuit.refractory_steps(cells), refractory)
    return CellState(torch.where(refractory > 0, circuit.reset_mv, u), g_e, g_i, refractory, z)
