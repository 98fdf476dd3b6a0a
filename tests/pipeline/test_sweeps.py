import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from gatedloops.errors import InputError
from gatedloops.pipeline import config
from gatedloops.pipeline.inventory import planned_runs
from gatedloops.pipeline.plan import Plan
from gatedloops.pipeline.sweeps import sweepable
from gatedloops.statistics.sweeps import Design, compare
from gatedloops.store.tables import read_table
from tests.in_process import build

RUNS = Path("results/sweeps/mine/runs.csv")
GRIDS = {
    "cognitive": {"coupling": ["additive", "gru"], "architecture.alpha": [0.1, 0.5]},
    "exp022": {"circuit.tau_gaba_ms": [4.5, 9]},
    "exp023": {"loop_strength": [0, 1.5], "input_rate_hz": [45]},
    "gain": {"coupling": ["vanilla", "multiplicative"], "gain": [0.25]},
    "integration": {"coupling": ["additive", "vanilla"]},
    "navigation": {"updates": [2, 3]},
    "pfc_md": {"learning": ["supervised", "rewarded"], "block": ["context 1"]},
    "ping": {"trainable_loop": [False, True]},
    "ping_controls": {"suppression": ["loop", "tonic"], "retraining": ["none", "full"]},
    "ping_timing": {"jitter": ["cell", "burst"], "restored_by": ["input"]},
    "pulvinar": {"anatomy.gate": ["tanh", "linear"]},
    "reinforcement": {"optimiser.learning_rate": [1e-4, 1e-2]},
    "sequences": {"coupling": ["vanilla", "self_gated"]},
    "spiking": {"coupling": ["uncoupled", {"decay": 0.1, "gain": 1}]},
}


def sweep(study, vary, **keys):
    return {"sweeps": {"mine": {"study": study, "seeds": 2, "vary": vary, **keys}}}


@pytest.mark.parametrize("study", sweepable())
def test_a_sweep_has_a_row_for_each_point_and_seed_and_compares_its_arms(here, small, study):
    grid = GRIDS[study]
    last = "draw" if study in ("exp023", "pfc_md", "spiking") else "tabulate"
    build(small | sweep(study, grid), f"sweeps/mine/{last}")
    runs, points = read_table(RUNS), np.prod(list(map(len, grid.values())))
    assert list(runs)[: len(grid) + 1] == [*grid, "seed"]
    assert len(runs) == len(runs.drop_duplicates([*grid, "seed"])) == 2 * points
    assert all(Path(folder, "run.json").exists() for folder in runs.run)
    compared = read_table(RUNS.with_name("comparisons.csv"))
    assert len(compared) == compared.measure.nunique() * points / 2
    assert set(compared.measure) <= set(runs)
    assert compared.effect.notna().any()


def test_a_sweep_shares_the_studys_runs_and_a_new_value_trains_only_itself(here, small):
    def stored():
        return len(list(Path("results/store").glob("*/*/*/run.json")))

    build(small, "exp023/runs")
    before = stored()
    build(small | sweep("exp023", {"loop_strength": [1.5]}), "sweeps/mine/tabulate")
    assert stored() == before
    changes = small | sweep("exp023", {"loop_strength": [1.5, 3]})
    build(changes, "sweeps/mine/tabulate")
    assert stored() == before + 2
    assert set(map(Path, read_table(RUNS).run)) <= planned_runs(config.load(changes)).keys()


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        (sweep("cogntive", {"task": ["mante"]}), "did you mean cognitive?"),
        (sweep("cognitive", {"architecture.alhpa": [0.1]}), "did you mean alpha?"),
        (sweep("cognitive", {"architecure.alpha": [0.1]}), "did you mean architecture?"),
        (sweep("cognitive", {"coupling": ["aditive"]}), "did you mean additive?"),
        (sweep("cognitive", {"architecture.gate": ["sigmod"]}), "did you mean sigmoid?"),
        (sweep("cognitive", {"task": ["mant"]}), "did you mean mante?"),
        (sweep("cognitive", {"architecture.alpha": [0.1, 7]}), "architecture.alpha: "),
        (sweep("cognitive", {"architecture.alpha": [1, 1.0]}), "twice"),
        (sweep("cognitive", {"task": ["mante"]}, set={"task": "dm_rt"}), "both set and varied"),
        (sweep("cognitive", {"task": ["mante"]}, sets={}), "did you mean set?"),
        (sweep("cognitive", {"tasks.dm_rt.noise_sd": [0.1, 0.2]}), "changes nothing"),
        (sweep("reinforcement", {"optimiser.learning_rat": [1]}), "did you mean learning_rate?"),
        (sweep("exp023", {key: list(range(999)) for key in "abc"}), "past the limit"),
    ],
)
def test_a_bad_sweep_is_refused_with_its_cause(changes, message):
    with pytest.raises(InputError, match=f"(?s)sweeps.mine.*{re.escape(message)}"):
        Plan(config.load({"tiny": True} | changes))


def test_arms_are_compared_with_censored_runs_as_bounds():
    times = 100 * np.exp(np.random.default_rng(0).normal(0, 0.05, (4, 10)))
    arms = {
        "first": times[0],
        "alike": times[1],
        "quick": times[2] / 2,
        "never": 0 * times[3] + 500,
    }
    rows = [(arm, *each, each[1] < 500) for arm, own in arms.items() for each in enumerate(own)]
    runs = pd.DataFrame(rows, columns=["coupling", "seed", "updates", "converged"])
    found = compare(runs, Design(["coupling"], "coupling", [("updates", "", "converged")]))
    assert found.finding.tolist() == ["equivalent", "lower", "higher"]
    assert found.effect.tolist() == pytest.approx([1, 0.5, 5], rel=0.1)
    assert (found.bound[2], found.high[2], found.n_censored[2]) == ("lower", np.inf, 10)
