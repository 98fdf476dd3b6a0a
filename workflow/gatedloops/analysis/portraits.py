"""Fixed points of flows in the plane."""

from collections.abc import Callable

import torch
from torch import Tensor

Flow = Callable[[Tensor], Tensor]
"""dx/dt at points shaped (..., start, 2). Leading axes may hold different flows."""


def fixed_points(flow: Flow, starts: Tensor) -> list[list[tuple[float, float, str]]]:
    """For each flow, the points that Newton's method finds from `starts`, with their kind."""
    x = starts
    for _ in range(40):
        velocity, jacobian = _linearise(flow, x)
        x = (x - torch.linalg.solve_ex(jacobian, velocity)[0].nan_to_num()).clamp(-1e3, 1e3)
    velocity, jacobian = _linearise(flow, x)
    found = velocity.norm(dim=-1) < 1e-9
    results = []
    for points, matrices, valid in zip(x, jacobian, found, strict=True):
        points, matrices = points[valid], matrices[valid]
        first = ~(torch.cdist(points, points) < 1e-4).tril(-1).any(1)
        pairs = zip(points[first].tolist(), matrices[first].tolist(), strict=True)
        results.append([(point[0], point[1], _kind(matrix)) for point, matrix in pairs])
    return results


def _linearise(flow: Flow, x: Tensor) -> tuple[Tensor, Tensor]:
    x = x.detach().requires_grad_()
    velocity = flow(x)
    rows = [torch.autograd.grad(velocity[..., i].sum(), x, retain_graph=True)[0] for i in range(2)]
    return velocity.detach(), torch.stack(rows, -2)


def _kind(jacobian: list[list[float]]) -> str:
    (a, b), (c, d) = jacobian
    trace, determinant = a + d, a * d - b * c
    if determinant < 0:
        return "saddle"
    shape = "spiral" if trace**2 < 4 * determinant - 1e-12 else "node"
    return f"{'stable' if trace < 0 else 'unstable'} {shape}"
