"""Whatever can change a claim's number changes its protocol."""

import pytest

from gatedloops.pipeline import config
from gatedloops.pipeline.plan import Plan


def protocols(changes, *claims):
    plan = Plan(config.load(changes))
    figures = {plan.general.claims[name].figure for name in claims} or plan.judged
    cases = {k: v for f in figures for k, v in plan.job(f"judge/{f}").arguments["cases"].items()}
    return {cases[name][3] for name in claims or cases if cases[name][1]}


def paper(study, **changes):
    return {study: {"scale": "paper", **changes}}


def test_the_shipped_scales_are_never_modified():
    assert protocols({"scale": "paper"}) == {"published"}
    assert protocols({}) == {"published", "reduced"}


def test_a_cut_to_one_task_does_not_reduce_the_protocol_of_another():
    assert protocols({}, "fig4b_speed_stdp_30", "fig4d_accuracy_30") == {"published"}
    assert protocols({}, "fig4g_accuracy") == {"reduced"}


@pytest.mark.parametrize(
    ("changes", "claim"),
    [
        (paper("navigation", goal={"error_cm": 30}), "fig7b_speed"),
        (paper("pfc_md", rewarded={"latency_level": 10}), "fig5f_latency"),
        (paper("spiking", line_stdp={"criterion": {"tolerance": 50}}), "fig4b_speed_stdp_30"),
        (paper("ping", first_seed=7), "exp038_e_rate_on"),
        (paper("ping", optimiser={"epochs": 3}), "exp038_e_rate_on"),
        (paper("ping") | {"datasets": {"mnist": {"digest": "0" * 64}}}, "exp038_e_rate_on"),
        ({"claims": {"exp023_peak": {"margin": 50}}}, "exp023_peak"),
        ({"claims": {"exp023_peak": {"summary": "mean"}}}, "exp023_peak"),
    ],
)
def test_a_change_behind_a_claim_makes_it_modified(changes, claim):
    assert protocols(changes, claim) == {"modified"}


@pytest.mark.parametrize(
    "changes",
    [
        {"exp023": {"seeds": 3, "drive_rates_hz": [1], "loop_off": {"input_rate_hz": 9}}},
        {"claims": {"exp023_peak": {"statement": "In other words"}}},
    ],
)
def test_a_change_beside_a_claim_does_not(changes):
    assert protocols(changes, "exp023_peak") == {"published"}


def test_edited_code_makes_it_modified(monkeypatch):
    monkeypatch.setattr("gatedloops.pipeline.protocols.is_edited", lambda f: f.endswith(":train"))
    assert protocols(paper("ping"), "exp038_e_rate_on") == {"modified"}
