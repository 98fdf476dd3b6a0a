import numpy as np
import pandas as pd
import pytest
import torch

from gatedloops.analysis import trajectories
from gatedloops.analysis.portraits import fixed_points
from gatedloops.studies.cognitive.summaries import OWN_BEST, sensitivity
from gatedloops.studies.integration.summaries import embed

TIME = np.arange(200.0)[:, None]
RNG = np.random.default_rng(0)


def test_projection_recovers_a_plane_hidden_in_many_dimensions():
    circle = np.stack([2 * np.cos(TIME / 10), np.sin(TIME / 10)], axis=-1)
    basis = np.linalg.qr(RNG.normal(size=(30, 2)))[0]
    paths = trajectories.project(circle @ basis.T + 5, 3)
    np.testing.assert_allclose(paths[..., 2], 0, atol=1e-10)
    np.testing.assert_allclose(trajectories.speed(paths), trajectories.speed(circle), atol=1e-10)


def test_oscillation_tells_a_cycle_from_a_damped_one_and_from_drift():
    def spiral(decay):
        return np.exp(-decay * TIME)[..., None] * np.stack([np.cos(TIME / 3), np.sin(TIME / 3)], -1)

    assert trajectories.oscillation(spiral(0)) > 0.9
    assert 0.2 < trajectories.oscillation(spiral(0.1)) < 0.5
    for rate in (-0.1, 0, 0.02):
        assert trajectories.oscillation(np.exp(rate * TIME)[..., None]) == 0


def test_only_units_with_two_clear_peaks_repeat():
    units = [
        1 + np.sin(TIME / 10),
        np.exp(-((TIME - 50) ** 2) / 99),
        1 + 0.01 * np.sin(TIME),
        TIME,
        0 * TIME,
    ]
    assert trajectories.repeating_share(np.hstack(units)) == 1 / 4


def test_class_share_is_the_between_class_variance_of_the_outer_products():
    labels = np.arange(60) % 2
    h = RNG.normal(size=(60, 4)) + labels[:, None]
    masks = np.einsum("ti,tj->tij", h, h).reshape(60, -1)
    within = np.mean([masks[labels == k].var(0).sum() for k in (0, 1)])
    assert trajectories.class_share((h @ h.T) ** 2, labels) == pytest.approx(
        1 - within / masks.var(0).sum()
    )


@pytest.mark.parametrize(
    ("weight", "kinds"),
    [
        ([[0.5, 0], [0, 0.2]], ["stable node"]),
        ([[2, 0], [0, 0]], ["saddle", "stable node", "stable node"]),
        ([[0.5, -2], [2, 0.5]], ["stable spiral"]),
        ([[1.5, -2], [2, 1.5]], ["unstable spiral"]),
    ],
)
def test_fixed_points_of_known_flows(weight, kinds):
    axis = torch.linspace(-3, 3, 7, dtype=torch.float64)
    matrix, starts = (
        torch.tensor(weight, dtype=torch.float64),
        torch.cartesian_prod(axis, axis)[None],
    )
    (points,) = fixed_points(lambda x: x.tanh() @ matrix.T - x, starts)
    assert sorted(kind for _, _, kind in points) == kinds


@pytest.mark.parametrize(("offset", "least", "most"), [(0, 25, 70), (10, 100, 100)])
def test_networks_cluster_only_if_their_couplings_differ(offset, least, most):
    index = pd.MultiIndex.from_product(
        [["a", "b"], range(30), range(5)], names=["coupling", "seed", "feature"]
    )
    features = index.to_frame(index=False)
    features["value"] = np.random.default_rng(1).normal(size=len(index)) + offset * (
        features.coupling == "a"
    )
    assert least <= embed(features, 10, 10).own_neighbour_percent.mean() <= most


def test_each_arm_gets_the_rate_that_was_best_on_the_pilot_seeds_alone():
    updates = {  # on the pilot seeds, and on the reported ones
        ("additive", "slow"): (100, 900),
        ("additive", "fast"): (200, 10),
        ("multiplicative", "slow"): (200, 10),
        ("multiplicative", "fast"): (100, 300),
    }
    runs = pd.DataFrame(
        {
            "coupling": coupling,
            "variant": variant,
            "learning_rate": len(variant) + (variant == "fast"),
            "pilot": pilot,
            "seed": seed,
            "updates": counts[not pilot],
        }
        for (coupling, variant), counts in updates.items()
        for pilot in (True, False)
        for seed in range(6)
    ).assign(task="mante", converged=True)
    ratios = sensitivity(runs, ["slow", "fast"], 2).set_index("variant")
    assert ratios.effect[OWN_BEST] == 3
    assert ratios.holds.to_dict() == {"slow": True, "fast": False, OWN_BEST: True}
