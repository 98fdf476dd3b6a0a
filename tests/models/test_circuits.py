"""The three-area and the entorhinal-hippocampal circuits, and their tasks."""

import numpy as np
import pandas as pd
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from gatedloops import api
from gatedloops.models.projection import project
from gatedloops.studies.navigation import summaries, train
from gatedloops.studies.pulvinar.circuit import areas, build
from gatedloops.tasks.arena import Arena
from gatedloops.tasks.selection import Selection, draw_trials, show
from gatedloops.training.loop import fit

PULVINAR, NAVIGATION = (
    api.settings(name, {"scale": "paper"}) for name in ("pulvinar", "navigation")
)


def rng():
    return np.random.default_rng(0)


def test_the_cued_squares_colour_is_the_answer_in_both_kinds_of_trial():
    task, trials = PULVINAR.task.model_copy(update={"noise_sd": 0}), Selection.draw(200, 0.5, rng())
    inputs, targets, choices, _ = show(task, trials, rng())
    first, second = (inputs[task.period(name).start] for name in ("first", "second"))
    squares, cue = np.where(trials.retro[:, None], [first, second], [second, first])
    rings, place = squares[:, 1:17].reshape(-1, 2, 8), cue[:, 17:].argmax(1) % 2
    assert (choices == 1 + rings[range(200), place].argmax(1)).all()
    assert (rings[range(200), 1 - place].any(1) == trials.both).all()
    assert (targets[-1].argmax(1) == choices).all()
    assert not inputs[task.period("second delay"), :, 1:].any()


@pytest.mark.parametrize("coupling", ["multiplicative", "additive", "vanilla"])
def test_the_three_area_circuit_follows_the_papers_equations(coupling):
    network = build(PULVINAR.condition(coupling), 0)
    w, a, b = (network.matrix(name) for name in "wab")
    rates = torch.rand(400, generator=torch.Generator().manual_seed(0)) / 5
    ppc, pfc, h = slice(200), slice(200, 400), b @ (a @ rates).tanh()
    gate = torch.outer(h[ppc], h[pfc]) if coupling == "multiplicative" else 1
    expected = w[ppc, ppc] @ rates[ppc] + (w[ppc, pfc] * gate) @ rates[pfc]
    expected = expected + h[ppc] * (coupling == "additive")
    torch.testing.assert_close(
        network.recurrent_drive(rates[None], network.weights())[0, ppc], expected
    )
    assert [x[0].item() for x in areas(network.alpha).values()] == [0.25, 0.5]
    assert not areas(network.matrix("w_out"))["ppc"].any()
    assert [(x == 0).double().mean().item() for x in areas(b.T).values()] == pytest.approx(
        [0.3, 0.7], abs=0.02
    )
    inhibitory = network.w_signs < 0
    assert inhibitory.sum() == 80
    assert not w[pfc, ppc][:, inhibitory[ppc]].any()
    assert not w[pfc, ppc][inhibitory[pfc]].any()


@pytest.mark.parametrize("coupling", ["multiplicative", "additive", "vanilla"])
def test_skipping_empty_blocks_changes_no_gradient_even_after_a_mask_is_edited(coupling):
    network = build(PULVINAR.condition(coupling, units=75), 0)
    inputs = torch.from_numpy(draw_trials(PULVINAR.task, 5, rng()).inputs)
    trained = [p for p in network.parameters() if p.requires_grad]
    for _ in range(2):
        gradients = []
        for network.fused in (True, False):
            gradients.append(torch.autograd.grad(network(inputs).outputs.square().sum(), trained))
        assert all((a - b).norm() <= 1e-3 * b.norm() for a, b in zip(*gradients, strict=True))
        network.w_mask.fill_(1)


@given(st.integers(1, 70), st.integers(1, 140), st.integers(1, 4))
def test_a_projection_gives_the_results_and_gradients_of_linear(units, rows, steps):
    generator = torch.Generator().manual_seed(0)
    weight, start = (
        torch.randn(n, units, generator=generator).requires_grad_() for n in (units, rows)
    )
    results = []
    for apply in (lambda x: project(x, weight), lambda x: x @ weight.T):
        x = start
        for _ in range(steps):
            x = (apply(x) / units).tanh()
        results.append([x, *torch.autograd.grad(x.sum(), [weight, start])])
    torch.testing.assert_close(*results, atol=1e-4, rtol=1e-3)


@pytest.mark.parametrize("shape", ["circle", "square"])
def test_paths_stay_inside_and_are_the_integral_of_their_velocity(shape):
    arena = Arena(NAVIGATION.task.model_copy(update={"shape": shape, "steps": 100}))
    inputs, positions = arena.walk(200, rng())
    assert arena.contains(positions).all()
    np.testing.assert_allclose(
        positions[0] + 0.02 * inputs[..., :2].cumsum(0), positions[1:], atol=1e-5
    )
    assert np.linalg.norm(inputs[..., :2], axis=2).mean() == pytest.approx(0.08, abs=0.001)
    assert arena.view_variance > 0.85


def test_a_perfect_place_code_is_decoded_well_within_the_criterion():
    arena = Arena(NAVIGATION.task)
    positions = arena.walk(500, rng()).positions
    floor = train.error_cm(arena.decode(arena.place_code(positions[1:])), positions).mean()
    assert floor < 0.1 * NAVIGATION.goal.error_cm


@pytest.mark.parametrize("coupling", ["additive", "multiplicative"])
def test_the_hippocampus_follows_its_equations(coupling):
    condition = NAVIGATION.condition(coupling, {"areas": {"units": 32}})
    network = train.build(condition, 0)
    inputs, start, noise, _ = train.walk(Arena(condition.task), network, 1, rng())
    w, blocks = network.w, torch.block_diag(*network.ca3_ca1)
    x, y = network.w_start @ start[0], torch.zeros(32)
    ca1 = (w["ec_ca1"] @ x.relu()).relu()
    for u, xi in zip(inputs[:, 0], noise[:, 0], strict=True):
        h = w["b"] @ ca1
        gated = (w["w_ec"] * torch.outer(h, h)) @ x.relu()
        recurrent = w["w_ec"] @ x.relu() + h if coupling == "additive" else gated
        x = x + (recurrent + network.w_in @ u + 0.05 * xi - x) * 2 / 3
        y = y + (w["w_ca3"] @ y.relu() + w["dg_ca3"] @ (w["ec_dg"] @ x.relu()).relu() - y) * 2 / 3
        ca1 = (blocks @ y.relu() + w["ec_ca1"] @ x.relu()).relu()
    torch.testing.assert_close(network(inputs, start, noise).ca1[-1, 0], ca1)


@pytest.mark.parametrize("units", [48, 160])
@pytest.mark.parametrize(
    ("coupling", "gate"),
    [("additive", "linear"), *(("multiplicative", g) for g in ("linear", "sigmoid", "tanh"))],
)
def test_the_fused_hippocampus_gives_the_definitions_rates_and_gradients(coupling, gate, units):
    areas = {"units": units, "gate": gate, "recurrent_gain": 1, "loop_radius": 0.5}
    condition = NAVIGATION.condition(coupling, {"areas": areas})
    network, results = train.build(condition, 0), []
    given = [x.requires_grad_() for x in train.walk(Arena(condition.task), network, 5, rng())[:3]]
    network.dg_bias.data.fill_(0.1), network.ca1_bias.data.fill_(-0.1)
    for network.fused in (True, False):
        rates = network(*given)
        assert ("Fused" in rates.ec.grad_fn.name()) == network.fused
        loss = network.logits(rates).sin().sum() + rates.ec.cos().sum()
        results.append([*rates, *torch.autograd.grad(loss, [*given, *network.parameters()])])
        with torch.no_grad():
            assert torch.equal(network(*given).ca1, rates.ca1)
    assert all((a - b).norm() <= 1e-4 * b.norm() for a, b in zip(*results, strict=True))


def test_a_small_hippocampus_learns_where_it_is():
    task = {"places": 64, "radius_m": 0.5, "start_share": 1}
    changes = {"areas": {"units": 64}, "task": task, "updates": 150}
    condition = NAVIGATION.condition(
        "multiplicative", changes | {"optimiser": {"learning_rate": 3e-3}}
    )
    history = fit(
        train.Tracking(train.build(condition, 0), condition, 0), condition.optimiser, None
    ).history
    assert history[-1]["validation_loss"] < history[0]["validation_loss"] / 3


def test_a_gate_that_starts_at_zero_as_in_the_paper_gets_no_gradient():
    zeros = {"units": 32, "recurrent_gain": 0, "loop_radius": 0}
    condition = NAVIGATION.condition("multiplicative", {"areas": zeros, "updates": 5})
    fit(train.Tracking(network := train.build(condition, 0), condition, 0), condition.optimiser)
    assert network.w["w_ca3"].any()
    assert not network.w["w_ec"].any()
    assert not network.w["b"].any()


def test_navigation_converges_where_the_goal_first_holds_and_not_at_one_lucky_check():
    shared = {"variant": "primary", "coupling": "additive", "baseline_cm": 8, "ec_recurrence": 1}
    errors = {0: [4, 9, 4, 4, 9], 1: [9, 4, 9, 4, 9], 2: [9, 9, 9, 9, 4]}
    curves = pd.concat(
        pd.DataFrame(shared | {"seed": seed, "updates": range(1, 6), "error_cm": curve})
        for seed, curve in errors.items()
    )
    runs = summaries.outcomes(curves.assign(skipped_updates=0), {"error_cm": 6, "held_checks": 2})
    assert runs[["updates", "converged"]].to_numpy().tolist() == [[3, True], [5, False], [5, False]]
