import subprocess
import sys

import pytest

from gatedloops.errors import InputError
from gatedloops.pipeline import config
from gatedloops.pipeline.inventory import planned_runs
from gatedloops.pipeline.plan import Plan
from gatedloops.yaml_files import refuse_repeated_keys


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"scael": "paper"}, "scael: unknown key; did you mean scale"),
        ({"pnig": {"seeds": 2}}, "pnig: unknown key; did you mean ping"),
        ({"scale": "Paper"}, "scale: Input should be 'laptop' or 'paper'"),
        ({"ping": {"scale": "big"}}, "ping.scale"),
        ({"ping": 3}, "ping: expected keys and values"),
        ({"ping": {"seeds": -1}}, "ping.seeds: .* greater than or equal to 1"),
        ({"ping": {"seeds": True}}, "ping.seeds: expected a number"),
        ({"ping": {"seeds": 10**9}}, "ping.seeds: .* 1000"),
        ({"ping": {"circuit": {"tau_gaba": 9}}}, "ping.circuit.tau_gaba: .* tau_gaba_ms"),
        ({"ping": {"circuit": {"dt_ms": "nan"}}}, "ping.circuit.dt_ms"),
        ({"ping": {"circuit": {"duration_ms": 1e9}}}, "ping.circuit: duration_ms / dt_ms"),
        ({"ping": {"task": {"pool_images": 100}}}, "ping.task: validation_images"),
        ({"cognitive": {"controls": ["lstm"]}}, "cognitive.controls.0: expected <file>"),
        ({"cognitive": {"controls": ["none.py:f"]}}, "there is no file none.py"),
        ({"cognitive": {"tasks": {"mante": {"delay_ms": 30}}}}, "delay_ms must be a multiple"),
        ({"cognitive": {"batch_sizes": [90_000]}}, "trials × units × steps"),
        (
            {"cognitive": {"sensitivity": {"variants": {"mine": {"architecture": {"alfa": 1}}}}}},
            "sensitivity.variants.mine.architecture.alfa",
        ),
        ({"dynamics": {"recordings": "none.csv"}}, "dynamics.recordings: there is no such file"),
        ({"skip": "pong"}, "skip: pong is not one of"),
        ({"claims": {"exp023_peak": {"margin_percent": 3}}}, "claims.exp023_peak: give one of"),
    ],
)
def test_bad_settings_are_refused_by_name(changes, message):
    with pytest.raises(InputError, match=message):
        config.load(changes)


def test_values_typed_as_text_or_in_another_order_ask_for_the_same_runs():
    typed = {
        "verdicts": "true",
        "ping": {"seeds": "3", "optimiser": {"learning_rate": "4e-4"}, "circuit": None},
        "exp023": {"drive_rates_hz": ["100", 70, 40.0, 20, 10, 5, 2, 2]},
    }
    assert planned_runs(config.load(typed)).keys() == planned_runs(config.load()).keys()


def test_the_reference_settings_lie_beneath_the_users():
    studies = config.load({"evidence": "reference", "ping": {"scale": "laptop"}}).studies
    assert (studies["exp023"].scale, studies["ping"].scale) == ("paper", "laptop")
    assert config.load({"evidence": "extend", "scale": "laptop"}).general.scale == "laptop"


def test_a_repeated_key_is_refused(tmp_path):
    (path := tmp_path / "mine.yaml").write_text("ping:\n  seeds: 2\nping:\n  scale: paper\n")
    with pytest.raises(InputError, match="line 3: ping is given twice"):
        refuse_repeated_keys(path)


def trained(changes):
    return {
        path
        for path, run in planned_runs(config.load(changes)).items()
        if run.stage == "train" and "ping" in path.parts
    }


def test_scales_share_their_identical_runs_and_probes_retrain_nothing():
    assert len(trained({}) & trained({"scale": "paper"})) == 3
    assert trained({"ping": {"probes": {"sweep_strengths": 2, "test_images": 5}}}) == trained({})
    assert not trained({"ping": {"circuit": {"tau_gaba_ms": 9}}}) & trained({})


@pytest.mark.parametrize(
    ("changes", "coba", "ping"),
    [
        ({}, "published", "reduced"),
        ({"ping": {"seeds": 7}}, "published", "reduced"),
        ({"ping": {"scale": "paper"}}, "published", "published"),
        ({"ping": {"trained_loop": {"max_epochs": "null"}}}, "published", "published"),
        ({"ping": {"trained_loop": {"strength": 2}}}, "published", "modified"),
        ({"ping": {"optimiser": {"learning_rate": 1e-3}}}, "modified", "modified"),
    ],
)
def test_a_claims_protocol_follows_from_the_runs_behind_it(changes, coba, ping):
    cases = Plan(config.load(changes)).jobs["judge/exp022"].arguments["cases"]
    assert (cases["exp022_coba_accuracy"][3], cases["exp022_ping_accuracy"][3]) == (coba, ping)


def test_planning_imports_no_numerical_library():
    script = (
        "import sys; from gatedloops.pipeline import config, plan; plan.Plan(config.load());"
        "print(*{'torch', 'numba', 'pandas', 'matplotlib'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == ""
