"""The conductance-based network as a JAX user would write it, with `lax.scan`."""

import math
from collections.abc import Callable
from typing import Any

import jax
import jax.numpy as jnp
from jax import Array, lax

from gatedloops.models.conductance.circuit import CellType
from gatedloops.models.conductance.network import ConductanceNetwork


def _spike(excess: Array) -> Array:
    smooth = excess / (1 + jnp.abs(excess))
    return (excess >= 0) + (smooth - lax.stop_gradient(smooth))


def scorer(network: ConductanceNetwork) -> Callable[[Any, Any, Array], Array]:
    """A function of (w_in, w_out), (w_ei, w_ie) and spikes shaped (step, presentation, channel).

    Like ours, it skips the I cells when the loop is off. Recomputing each step in the backward pass
    (`jax.checkpoint`) is faster than storing it.
    """
    c, strength = network.circuit, network.loop_strength
    beta = math.exp(-c.dt_ms / network.readout.tau_ms)

    def cell(state: Any, excitation: Array, inhibition: Array | None, cells: CellType) -> Any:
        v, g_e, g_i, refractory, _ = state
        g_e = math.exp(-c.dt_ms / c.tau_ampa_ms) * g_e + excitation
        g = cells.leak_us + g_e
        source = cells.leak_us * c.rest_mv + g_e * c.excitatory_reversal_mv
        if inhibition is not None:
            g_i = math.exp(-c.dt_ms / c.tau_gaba_ms) * g_i + inhibition
            g, source = g + g_i, source + g_i * c.inhibitory_reversal_mv
        change = (source / g - v) * (1 - jnp.exp(-c.dt_ms / cells.capacitance_nf * g))
        fixed = lax.stop_gradient(change)
        u = v + (fixed + (change - fixed) / network.readout.gradient_damping)
        refractory = jnp.maximum(refractory - 1, 0)
        z = jnp.where(refractory == 0, _spike(u - c.threshold_mv), 0)
        refractory = jnp.where(z > 0, c.refractory_steps(cells), refractory)
        return jnp.where(refractory > 0, c.reset_mv, u), g_e, g_i, refractory, z

    def scores(trained: Any, loop: Any, spikes: Array) -> Array:
        (w_in, w_out), (w_ei, w_ie) = trained, (strength * w for w in loop)

        def step(state: Any, x: Array) -> Any:
            e, i, u, summed = state
            inhibition = None
            if strength:
                inhibition = i[-1] @ w_ie
                i = cell(i, e[-1] @ w_ei, None, c.inhibitory)
            e = cell(e, x @ w_in, inhibition, c.excitatory)
            u = beta * u + (1 - beta) / c.dt_ms * (e[-1] @ w_out)
            return (e, i, u - _spike(u - 1), summed + u), None

        def at_rest(cells: CellType) -> Any:
            zero = jnp.zeros((spikes.shape[1], cells.count))
            return zero + c.rest_mv, zero, zero, zero, zero

        output = jnp.zeros((spikes.shape[1], w_out.shape[1]))
        start = (at_rest(c.excitatory), at_rest(c.inhibitory), output, output)
        (_, _, _, summed), _ = lax.scan(jax.checkpoint(step), start, spikes)
        return summed / c.steps

    return scores
