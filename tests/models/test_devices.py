"""The path that `device=cuda` takes, run on the CPU and compared with the kernels."""

from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
import torch

from gatedloops.data.fetch import fetch
from gatedloops.models import devices, scan
from gatedloops.models.conductance.network import ConductanceNetwork
from gatedloops.pipeline import config
from gatedloops.pipeline.plan import Plan
from gatedloops.pipeline.runs import with_ancestors
from gatedloops.store.calls import call
from gatedloops.store.workspace import Workspace
from gatedloops.studies.design import merge
from gatedloops.training import cards
from tests import pretend_gpu

CASES = {
    "ping": ("ping/learning", {"network": "ping"}),
    "trainable loop": ("exp022/trainable_loop_learning", {}),
    "cognitive": ("cognitive/tasks", {"task": "mante", "coupling": "multiplicative"}),
    "gru": ("cognitive/controls", {"task": "mante", "coupling": "gru"}),
    "integration": ("integration/learning", {"coupling": "additive"}),
    "trec": ("sequences/learning", {"dataset": "trec", "coupling": "self_gated"}),
    "trec gru": ("sequences/learning", {"dataset": "trec", "coupling": "gru"}),
    "trec mean": ("sequences/learning", {"dataset": "trec", "coupling": "mean"}),
    "cifar10": ("sequences/learning", {"dataset": "cifar10", "coupling": "vanilla"}),
    "spiking": ("spiking/line", {"rule": "bptt", "coupled": True, "batch_size": 50}),
    "cart-pole": ("reinforcement/cart_pole", {"coupling": "multiplicative"}),
    "pfc_md": ("pfc_md/contexts", {"coupling": "multiplicative"}),
    "pfc_md rewarded": ("pfc_md/small_batch", {"coupling": "multiplicative"}),
    "pulvinar": (
        "pulvinar/runs",
        {"variant": "primary", "activation": "relu", "coupling": "multiplicative"},
    ),
    "navigation": ("navigation/learning", {"coupling": "multiplicative"}),
}
COMPILED = ["trainable loop", "integration", "trec", "spiking", "navigation"]


@pytest.fixture(scope="module")
def plan(small):
    brief = {
        "ping": {"optimiser": {"epochs": 1, "batch_size": 50}, "circuit": {"duration_ms": 8}},
        "exp022": {"families": "trainable_loop"},
        "cognitive": {"criterion": {"max_updates": 3}},
        "pfc_md": {"rewarded": {"small_batch_updates": 8}},
    }
    on_gpu = {name: {"device": "cuda"} for name in config.study_names()}
    return Plan(config.load(merge(merge(small, brief), on_gpu)))


@pytest.fixture
def train(plan, tmp_path, monkeypatch):
    """Gives the tables of a case's first seed, or of all its seeds if they train together."""
    monkeypatch.setenv("GATEDLOOPS_CACHE", str(tmp_path))
    general = plan.general

    def run(case, device):
        table, labels = CASES[case]
        runs = [run for run in plan.tables[table].runs if labels.items() <= run.labels.items()]
        data = {n: fetch(n, general.datasets[n], general.data_folder) for n in runs[0].datasets}
        spaces = [Workspace(run.seed, tmp_path / f"{device}{run.seed}", {}, data) for run in runs]
        entry = plan.entries[runs[0]]

        def on(given):
            return call(entry.function, entry.code, given, **entry.settings | {"device": device})

        if not runs[0].joint:
            return [on(spaces[0])]
        return on(spaces) if device == "cuda" else [on([space])[0] for space in spaces]

    return run


def assert_alike(ours, reference):
    for tables, expected in zip(ours, reference, strict=True):
        for name, table in expected.items():
            assert all(table[rate].all() for rate in table if rate.endswith("_rate_hz"))
            pd.testing.assert_frame_equal(tables[name], table, rtol=0.02, atol=1e-3)


def test_the_stand_in_refuses_what_a_gpu_would():
    with pretend_gpu.OtherDevice():
        remote = torch.ones(2).to(pretend_gpu.ELSEWHERE)
        assert (2 * remote).cpu().tolist() == [2, 2]
        with pytest.raises(AssertionError, match="mixes devices"):
            remote + torch.ones(2)
        with pytest.raises(RuntimeError):
            remote.numpy()


@pytest.mark.parametrize("case", CASES)
def test_training_on_another_device_gives_the_kernels_results(case, train, monkeypatch):
    reference = train(case, "cpu")
    monkeypatch.setattr(cards, "_claim", lambda: (pretend_gpu.ELSEWHERE, None))
    with pretend_gpu.OtherDevice():
        assert_alike(train(case, "cuda"), reference)


@pytest.mark.parametrize("case", COMPILED)
def test_each_definition_compiles_whole_and_gives_the_kernels_results(case, train, monkeypatch):
    reference, graphs = train(case, "cpu"), []

    def backend(graph, inputs):
        graphs.append(graph)
        return graph

    monkeypatch.setattr(cards, "_claim", lambda: (torch.device("cpu"), None))
    monkeypatch.setitem(devices.COMPILERS, "cpu", backend)
    monkeypatch.setattr(scan, "STRETCH", 2)
    torch._dynamo.utils.counters.clear()
    assert_alike(train(case, "cuda"), reference)
    assert 0 < len(graphs) <= 10
    assert not torch._dynamo.utils.counters["graph_break"]


@pytest.mark.gpu
@pytest.mark.parametrize("case", CASES)
def test_training_on_a_gpu_gives_the_kernels_results(case, train):
    assert_alike(train(case, "cuda"), train(case, "cpu"))


def test_a_published_batch_of_the_classifier_keeps_under_4_gb_on_another_device():
    """What the forward pass keeps grows with images × steps, so a small part is measured."""
    ping = config.load().studies["ping"]
    short = ping.circuit.model_copy(update={"duration_ms": 3.2})
    network = ConductanceNetwork(short, ping.readout, seed=0, loop_strength=1)
    spikes = network.encode(np.full((4, short.inputs), 25), np.random.default_rng(0))
    with pretend_gpu.OtherDevice():
        network.to(pretend_gpu.ELSEWHERE)
        with torch.profiler.profile(profile_memory=True) as profile:
            response = network(spikes)
    kept = sum(event.self_cpu_memory_usage for event in profile.events())
    whole = kept * ping.optimiser.batch_size / 4 * ping.circuit.steps / short.steps
    assert response.scores.requires_grad
    assert 0.5e9 < whole < 4e9


def jobs_of(plan):
    runs = with_ancestors(run for table in plan.tables.values() for run in table.runs)
    return set(map(plan.supply.packing.maker_of, runs))


def test_only_gradient_training_asks_for_a_gpu_and_only_there_do_seeds_share_a_model(plan):
    for job in jobs_of(plan):
        groups = job.arguments.get("groups", [])
        functions = {entry.function for group in groups for entry in group}
        assert job.gpu == any(".train:" in f and "by_stdp" not in f for f in functions)
        if any(len(group) > 1 for group in groups):
            assert len({entry.condition for entry in groups[0]}) == len(groups) == 1
    sizes = [len(group) for job in jobs_of(plan) for group in job.arguments.get("groups", [])]
    assert max(sizes) == 2
    on_cpu = jobs_of(Plan(config.load({"tiny": True})))
    assert {len(group) for job in on_cpu for group in job.arguments.get("groups", [])} == {1}


@pytest.mark.parametrize(
    ("changes", "study", "device"),
    [
        ({"device": "cuda"}, "ping", "cuda"),
        ({"device": "cuda"}, "exp022", "cuda"),
        ({"device": "cuda"}, "reinforcement", "cpu"),
        ({"device": "cuda", "ping": {"device": "cpu"}}, "ping_controls", "cpu"),
        ({"reinforcement": {"device": "cuda"}}, "reinforcement", "cuda"),
        ({"reinforcement": {"device": "cuda"}}, "ping", "cpu"),
    ],
)
def test_a_study_trains_on_its_own_device_or_on_a_gpu_if_it_gains(changes, study, device):
    tables = Plan(config.load({"tiny": True, "scale": "paper", **changes})).tables
    runs = (run for key in tables if key.startswith(f"{study}/") for run in tables[key].runs)
    assert {run.settings.get("device") for run in with_ancestors(runs)} - {None} == {device}


def test_jobs_take_different_cards_and_wait_when_all_are_taken(tmp_path, monkeypatch):
    monkeypatch.setenv("GATEDLOOPS_CACHE", str(tmp_path))
    monkeypatch.setattr(cards, "require_usable_cards", lambda: None)
    monkeypatch.setattr(torch.cuda, "device_count", lambda: 2)
    monkeypatch.setattr(torch.cuda, "get_device_properties", lambda k: SimpleNamespace(uuid=k))
    monkeypatch.setattr(torch.cuda, "set_device", lambda k: None)
    first, second = cards._claim.__wrapped__(), cards._claim.__wrapped__()
    assert (first[0].index, second[0].index) == (0, 1)
    monkeypatch.setattr(cards.time, "sleep", lambda seconds: second[1].release())
    assert cards._claim.__wrapped__()[0].index == 1
    assert not second[1].is_locked
