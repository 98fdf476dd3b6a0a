import shutil
import subprocess
import sys

import pytest

from gatedloops.errors import InputError
from gatedloops.pipeline import config
from gatedloops.pipeline.inventory import planned_runs
from gatedloops.pipeline.plan import Plan
from gatedloops.studies import design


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
        ({"ping": False}, "ping: expected keys and values"),
        ({"slurm": {"account": 1.10}}, "slurm.account: Input should be a valid string"),
        (
            {"exp023": {"seeds": 1000, "drive_rates_hz": list(range(500))}},
            "exp023.drive_rates_hz: 500 values × 1,000 seeds is past the limit",
        ),
        (
            {"exp023": {"circuit": {"inputs": 16_384, "duration_ms": 9000}, "drive_rates_hz": 900}},
            "exp023: presentations × inputs × duration × input rate",
        ),
        (
            {"spiking": {"line_stdp": {"stimuli": {"training_images": 60_000, "steps": 1000}}}},
            "line_stdp: images × pixels × steps × probability",
        ),
        ({"cognitive": {"benchmarks": ["mante"] * 1001}}, "benchmarks: .* at most 1000"),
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
    assert config.load(typed).general == config.load().general
    for study in ("ping", "exp023"):
        asked, usual = (planned_runs(config.load(changes), study) for changes in (typed, {}))
        assert asked.keys() == usual.keys()


def test_the_reference_settings_lie_beneath_the_users():
    studies = config.load({"evidence": "reference", "ping": {"scale": "laptop"}}).studies
    assert (studies["exp023"].scale, studies["ping"].scale) == ("paper", "laptop")
    assert config.load({"evidence": "extend", "scale": "laptop"}).general.scale == "laptop"


def test_a_claim_whose_evidence_is_null_is_refused():
    with pytest.raises(InputError, match="exp023_peak: evidence is missing"):
        config.load({"claims": {"exp023_peak": {"evidence": None}}})
    assert config.load().general.claims["exp023_peak"].evidence is not None


def test_files_that_editors_and_macos_leave_among_the_settings_are_ignored(tmp_path, monkeypatch):
    expected = config.load()
    monkeypatch.setattr(config, "_CONFIG", shutil.copytree(config._CONFIG, tmp_path / "config"))
    for name in ("._ping.yaml", ".#ping.yaml", "ping.yaml~", "ping copy.yaml", "ping.old.yaml"):
        (tmp_path / "config/studies" / name).write_bytes(b"\0\5\x16\7\xff")
    assert config.load() == expected


def test_a_study_with_too_many_runs_is_stopped_while_it_lists_them(monkeypatch):
    monkeypatch.setattr(design, "MOST_RUNS", 1000)
    sizes = list(range(1, 100))
    changes = {"seeds": 1000, "line_bptt": {"sizes": sizes, "batch_sizes": sizes}}
    studies = config.load({"spiking": changes}).studies
    with pytest.raises(InputError, match="spiking: seeds × conditions is past the limit of 1,000"):
        studies["spiking"].tables("cpu")
    assert studies["exp023"].tables("cpu")


def trained(changes):
    return {
        path
        for path, run in planned_runs(config.load(changes), "ping").items()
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
        ({"ping": {"trained_loop": {"max_epochs": None}}}, "published", "published"),
        ({"ping": {"trained_loop": {"strength": 2}}}, "published", "modified"),
        ({"ping": {"optimiser": {"learning_rate": 1e-3}}}, "modified", "modified"),
    ],
)
def test_a_claims_protocol_follows_from_the_runs_behind_it(changes, coba, ping):
    others = [name for name in config.study_names() if name not in ("ping", "exp022")]
    cases = Plan(config.load(changes | {"skip": others})).job("judge/exp022").arguments["cases"]
    assert (cases["exp022_coba_accuracy"][3], cases["exp022_ping_accuracy"][3]) == (coba, ping)


def test_planning_imports_no_numerical_library():
    script = (
        "import sys; from gatedloops.pipeline import config, plan; "
        "plan.Plan(config.load({'tiny': True}));"
        "print(*{'torch', 'numba', 'pandas', 'matplotlib'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == ""
