"""Jacobians of the gated circuit, and its Lyapunov exponents."""

import torch
from torch import Tensor
from torch.nn.functional import linear

from gatedloops.models import couplings
from gatedloops.models.couplings import ACTIVATIONS
from gatedloops.models.gated.network import GatedCircuit

_ANALYTIC = (couplings.vanilla, couplings.additive, couplings.multiplicative, couplings.combined)


@torch.no_grad()
def step_jacobian(circuit: GatedCircuit, x: Tensor) -> Tensor:
    """Of the one-step map, I + α (∂Γ/∂x - I), at states shaped (..., unit).

    With Φ = D(φ′(x)) and H = ∂h/∂x, the additive ∂Γ/∂x is W Φ + H, and the multiplicative one is
    D(W (h ⊙ r)) H + D(h) W (D(h) Φ + D(r) H) (Supplementary Note 6).
    """
    if circuit.coupling not in _ANALYTIC:
        raise ValueError(f"there is no analytic Jacobian for the {circuit.name} coupling")
    w, plain, a, b = weights = circuit.weights()
    phi = circuit.architecture.activation
    r, big_phi = ACTIVATIONS[phi](x), torch.diag_embed(_slope(phi, x))
    relay, h = linear(r, a), circuit.feedback(r, weights)
    gate_slope = _slope(circuit.gate, linear(ACTIVATIONS[phi](relay), b))
    big_h = gate_slope[..., None] * b @ (_slope(phi, relay)[..., None] * a) @ big_phi
    if circuit.coupling in (couplings.vanilla, couplings.additive):
        change = w @ big_phi
    else:
        sent = h[..., None] * big_phi + r[..., None] * big_h
        change = linear(h * r, w)[..., None] * big_h + h[..., None] * (w @ sent)
    if circuit.coupling in (couplings.additive, couplings.combined):
        change = change + big_h
    if plain is not None:
        change = change + plain @ big_phi
    identity = torch.eye(x.shape[-1], dtype=x.dtype)
    return identity + circuit.alpha[:, None] * (change - identity)


def mean_log_radius(jacobians: Tensor) -> float:
    """The paper's estimate of the largest exponent, from matrices shaped (step, trial, n, n).

    It averages local spectral radii, and so is not a true Lyapunov exponent.
    """
    return torch.linalg.eigvals(jacobians).abs().amax(-1).log().mean().item()


def largest_exponent(jacobians: Tensor) -> float:
    """By repeated QR factorisation along each trial, averaged over trials."""
    basis, growth = torch.eye(jacobians.shape[-1], dtype=jacobians.dtype), torch.zeros(())
    for jacobian in jacobians:
        basis, triangle = torch.linalg.qr(jacobian @ basis)
        growth = growth + triangle.diagonal(dim1=-2, dim2=-1).abs().log()
    return (growth.amax(-1) / len(jacobians)).mean().item()


def _slope(name: str, x: Tensor) -> Tensor:
    if name == "relu":
        return (x > 0).to(x.dtype)
    if name == "softplus":
        return torch.sigmoid(x)
    y = ACTIVATIONS[name](x)
    if name == "retanh":
        return (1 - y * y) * (x > 0)
    return y * (1 - y) if name == "sigmoid" else 1 - y * y if name == "tanh" else torch.ones_like(x)
