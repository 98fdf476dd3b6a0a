"""The whole workflow on tiny data. Each test starts from a finished build.

`project.run` goes through Snakemake, and `build` runs the same jobs in this process.
"""

import json
import os
import re
import shutil
import time
import warnings
from contextlib import chdir, contextmanager
from types import SimpleNamespace
from typing import get_args
from unittest import mock

import pandas as pd
import pytest
import yaml
from PIL import Image
from pypdf import PdfReader

from gatedloops import api
from gatedloops.pipeline import config
from gatedloops.pipeline.inventory import review
from gatedloops.pipeline.plan import Plan
from gatedloops.plotting.catalogue import all_figures
from gatedloops.plotting.legibility import IllegibleWarning
from gatedloops.store.calls import call
from gatedloops.studies.design import merge
from gatedloops.studies.exp022.settings import Family
from tests.article import pages
from tests.in_process import build
from tests.project_copy import Project, copy_sources
from tests.test_recordings import planted_spikes

PACKAGE = "workflow/gatedloops"
DRAWN = Plan(config.load({"tiny": True})).figures


@pytest.fixture(scope="module")
def finished(tmp_path_factory, small, cache):
    folder = tmp_path_factory.mktemp("a project")
    copy_sources(folder)
    project = Project(folder, small, GATEDLOOPS_CACHE=str(cache))
    project.first_jobs = project.run("figures/panels/ping_sweep_d.pdf")
    project.first_networks, project.first_said = project.networks(), project.said
    with inside(project), warnings.catch_warnings(record=True, action="always") as project.warned:
        plan = Plan(config.load(small))
        build(small, *map(plan.tabulating, plan._written), *(f"draw/{name}" for name in DRAWN))
    (folder / "results/claims.csv").unlink()
    project.last_jobs = project.run()
    project.run("--report", "report.html")
    return project, shutil.copytree(folder, tmp_path_factory.mktemp("saved") / "project")


@contextmanager
def inside(project):
    own = {name: project.environment[name] for name in ("GATEDLOOPS_CACHE", "GATEDLOOPS_SOURCES")}
    with chdir(project.folder), mock.patch.dict(os.environ, own):
        yield


@pytest.fixture
def built(finished):
    """For a test that only reads."""
    return SimpleNamespace(
        **vars(finished[0])
        | {
            "folder": finished[1],
            "table": lambda name: pd.read_csv(finished[1] / "results" / f"{name}.csv"),
        }
    )


@pytest.fixture
def project(finished):
    project, saved = finished
    shutil.rmtree(project.folder / ".snakemake", ignore_errors=True)
    for name in ["results", "figures", "manuscript"]:
        shutil.rmtree(project.folder / name, ignore_errors=True)
        shutil.copytree(saved / name, project.folder / name, copy_function=os.link)
    with inside(project):
        yield project


def article(project):
    files = (project.folder / f"manuscript/{name}.pdf" for name in ("manuscript", "supplement"))
    return " ".join(map(pages.words, files))


def test_one_panel_builds_alone(built):
    assert len(built.first_networks) == 2
    assert {rule for rule in built.first_jobs if "draw" in rule} == {"draw_ping_sweep"}
    assert not {"evaluate_exp023", "typeset_manuscript"} & set(built.first_jobs)
    assert "This build is about" in built.first_said
    assert re.search(r"results/jobs/ping/train/coba-seed_42-\w+\.done", built.first_said)


def test_snakemake_finishes_a_build_that_was_made_without_it(built):
    rules = {"join_ledger", "list_machines", "draw_overview", "typeset_manuscript", "all"}
    assert set(built.last_jobs) == rules


def test_every_figure_panel_and_table_is_made(built):
    for figure in DRAWN.values():
        assert all((built.folder / path).stat().st_size > 10 for path in figure.outputs)
    drawn = (built.folder / "results/source_data").iterdir()
    assert not [path.stem for path in drawn if path.read_text().startswith("not_run")]
    assert not [each for each in built.warned if "layout not applied" in str(each.message)]
    runs = built.table("ping/laptop/runs")
    assert list(runs) == ["network", "seed", "loop_strength", "accuracy", "e_rate_hz", "i_rate_hz"]
    assert runs.groupby("network").size().to_dict() == {"coba": 6, "ping": 1}
    assert ((runs.i_rate_hz > 0) == (runs.loop_strength > 0)).all()
    drawn = built.table("source_data/ping_sweep_d").accuracy.dropna()
    assert drawn.tolist() == runs.accuracy[runs.network == "coba"].tolist()
    claims = built.table("claims").set_index("claim")
    at_full_strength = runs.query("network == 'coba' and loop_strength == 1")
    assert claims.ours.exp038_e_rate_on == pytest.approx(at_full_strength.e_rate_hz.mean())
    assert f"{claims.ours.exp038_e_rate_on:#.3g} Hz" in article(built)


def test_no_figure_has_small_or_overlapping_text_a_key_over_data_or_an_empty_frame(built):
    assert not [str(each.message) for each in built.warned if each.category is IllegibleWarning]


def test_every_panel_of_the_paper_is_drawn():
    """Its lettered panels. ED 1, 4 and 7 have no letters, and ED 8a-c reprint another paper."""
    last = {"fig1": "i", "fig2": "h", "fig3": "h", "fig4": "g", "fig5": "l", "fig6": "l"}
    last |= {"fig7": "g", "ed1": "a", "ed2": "d", "ed3": "c", "ed4": "a", "ed5": "b"}
    last |= {"ed6": "c", "ed7": "a", "ed8": "h", "ed9": "b"}
    for name, letter in last.items():
        wanted = set(map(chr, range(ord("d" if name == "ed8" else "a"), ord(letter) + 1)))
        assert wanted <= set(all_figures()[name].letters), name


def test_tiny_settings_give_no_verdicts(built):
    assert set(built.table("claims").verdict) == {"withheld"}
    assert "verdict withheld, modified protocol" in article(built)


def test_neither_a_comment_nor_a_date_nor_the_loss_of_snakemakes_records_reruns_anything(project):
    for age, path in enumerate((project.folder / "results").rglob("*.csv")):
        os.utime(path, (0, time.time() + 7200 * (age % 3 - 1)))
    with project.edited(
        f"{PACKAGE}/models/conductance/network.py", '"""Apply Dale', '# Why.\n        """Use Dale'
    ):
        assert not project.run()


def test_results_dated_in_the_future_are_rebuilt_for_other_settings(project):
    for path in (project.folder / "results").rglob("*"):
        os.utime(path, (0, time.time() + 7200))
    project.run("results/claims/ed4.csv", "--config", "dynamics={seeds: 3}")
    assert set(project.table("claims/ed4").n) == {3}


def test_editing_a_figure_rebuilds_only_that_figure_and_the_manuscript(project):
    with project.edited(f"{PACKAGE}/studies/ping/figures/exp022.py", '"Learning"', '"Progress"'):
        assert set(project.run()) == {"draw_exp022", "typeset_manuscript", "all"}
    assert "Progress" in PdfReader(project.folder / "figures/exp022.pdf").pages[0].extract_text()


def test_adding_a_seed_trains_only_that_seed_and_going_back_trains_nothing(project, small):
    before, table = project.stored(), project.table("ping/laptop/sweep")
    build(merge(small, {"ping": {"seeds": 3}}), "ping/sweep")
    after = project.stored()
    assert before.items() < after.items()
    assert {path.parent.name for path in after.keys() - before.keys()} == {"44"}
    assert set(project.table("ping/laptop/sweep").seed) == {42, 43, 44}
    build(small, "ping/sweep")
    assert project.stored() == after
    assert project.table("ping/laptop/sweep").equals(table)


def test_another_sweep_runs_on_the_stored_weights(project, small):
    changed = merge(small, {"ping": {"probes": {"sweep_strengths": [0, 3]}}})
    assert "ping/train" not in build(changed, "draw/ping_sweep")
    drawn = project.table("source_data/ping_sweep_c").dropna(subset="seed")
    assert set(drawn.loop_strength) == {0, 3}


def test_editing_a_measurement_retrains_nothing(project):
    before = project.networks()
    with project.edited(
        f"{PACKAGE}/studies/ping/evaluate.py", 'stream(seed, "test")', 'stream(seed, "t")'
    ):
        assert set(project.run("results/ping/laptop/sweep.csv")) == {"evaluate_ping", "tabulate"}
    assert project.networks() == before


def test_editing_a_model_retrains_its_study_and_keeps_the_earlier_runs_until_pruned(
    project, small, capsys
):
    before, everything = project.networks(), project.stored()
    with project.edited(
        f"{PACKAGE}/models/conductance/network.py", "SPREAD = 0.1", "SPREAD = 0.05"
    ):
        assert not project.run("cognitive")
        project.run("results/ping/laptop/learning.csv")
    assert before.items() < project.networks().items()
    assert len(project.networks()) == len(before) + 3

    review(small, prune=True)
    said = capsys.readouterr().out
    assert f"3 of {len(everything) + 3} runs" in said
    assert len(project.networks()) == len(before) + 3
    project.run("prune", "--config", "scale=paper", said.split()[-1])
    assert project.stored() == everything


def test_a_deleted_run_is_made_again_with_the_same_result(project, small):
    table = project.table("ping/laptop/learning")
    folder = max(project.networks(), key=lambda path: path.parent.name).parent
    shutil.rmtree(folder)
    build(small, "ping/learning")
    assert json.loads((folder / "run.json").read_text())["seed"] == 43
    assert api.load_network(folder / "best.safetensors").loop_strength == 0
    assert project.table("ping/laptop/learning").equals(table)


def test_a_job_stops_if_its_code_changed_after_planning():
    with pytest.raises(api.InputError, match="changed after this job was planned"):
        call("gatedloops.studies.ping.train:train", "an earlier digest")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--config", "scael=paper"], "  scael: "),
        (["--config", "ping={seeds: -2}"], "  ping.seeds: "),
        (["figures/ping_swep.pdf"], "did you mean figures/ping_sweep.pdf?"),
        (["results/ping/laptop/sweep.csv", "--config", "skip=ping"], "do not make results/ping"),
    ],
)
def test_bad_settings_or_targets_stop_the_run_before_any_job(project, arguments, message):
    assert not project.run(*arguments, fails=True)
    assert message in project.said


def test_a_mistyped_claim_fails_the_manuscript(project):
    with project.edited(
        f"{PACKAGE}/studies/ping/results.typ", '"exp038_e_rate_on"', '"exp038_other"'
    ):
        project.run(fails=True)
    assert "the ledger has no claim exp038_other" in project.said


def test_what_is_skipped_reads_not_run_and_a_users_text_stays_text(project, small):
    text = "=#panic() $x *b* `ls`; $(id)"
    skipping = small | {"skip": ["ping", "imdb", "mnist"]}
    skipping |= {"claims": {"exp023_peak": {"statement": text}}}
    build(skipping | {"skip": "integration", "verdicts": True}, "judge/ed2", "judge/ed6")
    assert set(project.table("claims/ed2").verdict) == {"not run"}
    assert set(project.table("claims/ed6").verdict) == {"not testable"}
    build(skipping, "typeset")
    ours = project.table("claims").set_index("claim").ours
    assert ours[["fig1f_loss", "ed3a_rise", "fig4g_speed", "exp038_e_rate_on"]].isna().all()
    assert ours[["fig1h_accuracy", "fig1b_mante", "fig4c_accuracy_30"]].notna().all()
    assert "Not run" in PdfReader(project.folder / "figures/fig1.pdf").pages[0].extract_text()
    words = article(project)
    assert f" {text}" in words
    assert "not run" in words
    assert "IMDb was skipped" in words


def test_the_spiking_table_tells_controls_apart_and_a_tuned_run_takes_its_pilots_rate(built):
    runs, pilots = (built.table(f"spiking/laptop/{name}") for name in ("runs", "pilots"))
    keys = ["task", "rule", "size", "batch_size", "lambda", "eta", "coupled", "control", "seed"]
    assert not runs.duplicated(keys).any()
    assert set(runs.control.dropna()) == {"no_recurrence", "frozen", "best_rate", "steep_surrogate"}
    best = pilots.loc[pilots.groupby(["task", "coupling"]).accuracy.idxmax()]
    tuned = runs[runs.control == "best_rate"]
    assert len(tuned.merge(best, on=["task", "coupling", "learning_rate"])) == len(tuned) == 8


def test_a_users_environment_is_learned_and_drawn(project, small):
    mine = {"environment": {"id": "FrozenLake-v1"}, "goal": {"measure": "return", "level": 0.5}}
    changed = merge(small, {"reinforcement": {"environments": {"my $lake": mine}}})
    build(changed, "draw/reinforcement_learning")
    assert "my $lake" in set(project.table("source_data/reinforcement_learning_a").environment)


def test_the_cognitive_table_has_a_row_for_each_condition_and_seed(built):
    runs = built.table("cognitive/laptop/runs")
    assert {"task", "coupling", "batch_size", "seed", "updates", "converged"} <= set(runs)
    assert not runs.duplicated(list(runs.columns[: runs.columns.get_loc("seed") + 1])).any()
    assert (runs.updates[~runs.converged] == 12).all()
    assert Image.open(built.folder / "figures/video1.gif").n_frames > 1


def test_a_users_coupling_runs_through_the_pipeline_and_an_edit_retrains_it_alone(project, small):
    source = "def copy(rate, h, w):\n    return h * ((h * rate) @ w.T)\n"
    (project.folder / "mine.py").write_text(source)
    changed = merge(small, {"cognitive": {"controls": ["mine.py:copy"]}})
    build(changed, "draw/controls")
    runs = project.table("cognitive/laptop/controls").groupby("coupling").loss
    assert runs.get_group("mine.py:copy").tolist() == pytest.approx(
        runs.get_group("multiplicative").tolist(), rel=1e-3
    )
    before = project.stored()
    (project.folder / "mine.py").write_text(source.replace("return h", "return 2 * h"))
    build(changed, "cognitive/controls")
    assert len(project.stored()) - len(before) == len(runs.get_group("mine.py:copy"))


def test_a_users_recordings_fill_their_panels_and_get_verdicts(project, small):
    planted_spikes(cells=8).to_csv(project.folder / "spikes.csv", index=False)
    changed = merge(small, {"dynamics": {"recordings": "spikes.csv"}, "verdicts": True})
    build(changed, "draw/ed6", "draw/fig2")
    assert set(project.table("claims/ed6").verdict) == {"replicated"}
    assert project.table("source_data/fig2h").z.notna().any()


def test_the_controls_table_has_each_suppression_and_the_loop_agrees_with_the_sweep(built):
    runs = built.table("ping_controls/laptop/runs")
    keys = ["suppression", "retraining", "seed", "loop_strength"]
    assert not runs.duplicated(keys).any()
    assert set(runs.retraining) == {"none", "readout", "full"}
    assert runs[runs.loop_strength == 1].groupby("retraining").suppression.nunique().to_dict() == {
        "none": 5,
        "readout": 5,
        "full": 2,
    }
    measures = ["seed", "loop_strength", "accuracy", "e_rate_hz"]
    loop = runs.query("suppression == 'loop' and retraining == 'none'")[measures]
    assert (
        loop.to_numpy().tolist() == built.table("ping/laptop/sweep")[measures].to_numpy().tolist()
    )


def test_the_report_has_every_figure_with_its_caption(built):
    report = (built.folder / "report.html").read_text()
    for name, figure in DRAWN.items():
        assert f"{name}.png" in report
        assert len((built.folder / figure.caption).read_text()) > 40, name
    assert "The loop added to trained COBA classifiers" in report


@pytest.mark.soak
def test_every_family_of_exp022_is_trained_drawn_and_described(project):
    project.run("--config", f"exp022={{families: [{', '.join(get_args(Family))}]}}")
    assert set(project.table("exp022/laptop/runs").family) == set(get_args(Family))
    assert all((project.folder / figure.caption).exists() for figure in all_figures().values())
    assert "of which we ran 7" in article(project)


def test_the_api_finds_the_networks_that_the_pipeline_trained(project, monkeypatch):
    monkeypatch.chdir(project.folder)
    changes = yaml.safe_load((project.folder / "tiny.yaml").read_text())
    folder = api.trained_run("cognitive", 1001, changes, task="mante", coupling="additive")
    assert api.load_gated(folder / "final.safetensors").name == "additive"
    folder = api.trained_run("ping", 42, changes, network="ping")
    assert api.load_network(folder / "best.safetensors").loop_strength == 1
