import pytest
import torch

from gatedloops import api
from gatedloops.training import checkpoints, loop, weights
from tests.planned import assert_same, chosen, made, tables_of

MINE = """
import numpy as np, torch

class Depressing(torch.nn.Module):
    def __init__(self, units=16):
        super().__init__()
        self.use = torch.nn.Parameter(torch.full((), 0.1, dtype=torch.float64))
        self.drop, self.left = torch.nn.Dropout(0.1), 1.0

    def forward(self, rate, feedback, weight):
        self.left = self.left * (1 - self.use * rate.tanh().abs())
        return feedback * (self.drop(self.left * rate) @ weight.T)

thing = Depressing()
copy = lambda rate, h, w: h * ((h * rate) @ w.T)
drawn = []

def task(task, count, rng):
    drawn.append(count)
    evidence = np.random.choice([-1, 1], count)
    return np.ones((task.steps, 1, 1)) * evidence[:, None] / len(drawn), evidence
"""
CASES = [
    ("cognitive", "controls", {"task": "go_nogo"}),
    ("reinforcement", "controls", {"environment": "cart_pole"}),
    ("pfc_md", "controls", {}),
    ("pfc_md", "rewarded_controls", {"task": "go_nogo", "probability": 1}),
    ("pulvinar", "controls", {}),
    ("integration", "controls", {}),
]
BRIEF = {
    "cognitive": {"criterion": {"max_updates": 3}},
    "pfc_md": {"supervised": {"criterion": {"max_updates": 2}}},
    "pulvinar": {"course": {"criterion": {"max_updates": 2}}},
    "integration": {"training_sequences": 8, "test_lengths": 5, "task": {"length": 5}},
}


@pytest.fixture(autouse=True)
def mine(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.py").write_text(MINE)
    return tmp_path / "mine.py"


def cognitive(coupling, **changes):
    table = tables_of("cognitive", controls=coupling, **BRIEF["cognitive"], **changes)["controls"]
    return chosen(table, task="go_nogo", coupling=coupling)


@pytest.mark.parametrize(("study", "table", "labels"), CASES)
def test_a_module_is_trained_and_kept_in_every_study_and_an_edit_is_a_new_run(
    study, table, labels, mine, tmp_path
):
    def first(coupling):
        tables = tables_of(study, controls="mine.py:Depressing", **BRIEF.get(study, {}))
        return chosen(tables[table], coupling=coupling, **labels)[0]

    own, usual = first("mine.py:Depressing"), first("additive")
    made([own], tmp_path)
    use = weights.load(tmp_path / f"{own.seed}/final.safetensors")[0]["coupling.use"]
    assert 1e-5 < abs(use - 0.1) < 0.09
    mine.write_text(MINE.replace("0.1", "0.2"))
    assert first("mine.py:Depressing").settings != own.settings
    assert first("additive").settings == usual.settings


def test_a_copy_of_the_multiplicative_coupling_gives_its_results_in_the_three_areas(tmp_path):
    table = tables_of("pulvinar", controls="mine.py:copy", **BRIEF["pulvinar"])["controls"]
    ours, theirs = (
        made(chosen(table, coupling=name)[:1], tmp_path)[0]
        for name in ("multiplicative", "mine.py:copy")
    )
    assert_same(ours, theirs, rtol=1e-4)


def test_a_seed_is_the_same_whichever_seeds_share_its_job(tmp_path):
    runs = cognitive("mine.py:thing", tasks={"go_nogo": {"kind": "mine.py:task"}})
    (first, second), (alone,) = made(runs, tmp_path / "a"), made(runs[1:], tmp_path / "b")
    assert_same(second, alone)
    assert first["outcome"].loss.item() != second["outcome"].loss.item()


def test_a_module_with_dropout_resumes_to_the_same_weights(tmp_path, monkeypatch):
    runs, save = cognitive("mine.py:Depressing")[:1], checkpoints.save
    made(runs, tmp_path / "whole")

    def save_then_die(*given):
        save(*given)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):  # noqa: PT012
        patch.setattr(loop, "CHECKPOINT_SECONDS", 0)
        patch.setattr(checkpoints, "save", save_then_die)
        made(runs, tmp_path / "broken")
    made(runs, tmp_path / "broken")
    ends = (
        weights.load(tmp_path / k / f"{runs[0].seed}/final.safetensors")[0]
        for k in ("whole", "broken")
    )
    torch.testing.assert_close(*ends, rtol=0, atol=0)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("None", "must return one torch tensor, but gave NoneType"),
        ("r.sum(1, True)", r"shaped like the rates, \(2, 16\), but gave \(2, 1\)"),
        ("r.double()", "must return torch.float32"),
        ("r / r.sum(1, True)", "gives NaN or infinity on step 1"),
        ("(r @ w.T).sqrt()", "gives NaN or infinity on step 2"),
        ("(r - r).sqrt()", "gradient that is NaN"),
        ("r.relu_() @ w.T + r.mul_(2)", "mine.py:f: RuntimeError: .* inplace"),
        ("w @ r", "mine.py, line 1: RuntimeError"),
    ],
)
def test_an_unusable_coupling_is_refused_in_one_line(body, message, mine, tmp_path):
    mine.write_text(f"f = lambda r, h, w: {body}")
    with pytest.raises(api.InputError, match=f"{message}[^\n]*$"):
        made(cognitive("mine.py:f")[:1], tmp_path)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("x", "must return a stimulus shaped"),
        ("x * 1j, e", "real numbers, but gave complex"),
        ("x, ['left'] * n", "real numbers"),
        ("x * 1e40, e", "finite stimulus"),
        ("x, e * np.nan", "finite and never 0"),
        ("x, e * 0", "finite and never 0"),
        ("x.repeat(n, 2), e", "gave 64 channels at first, and then 32"),
        ("x, e[n]", "mine.py, line 4: IndexError"),
    ],
)
def test_an_unusable_task_is_refused_in_one_line(body, message, mine, tmp_path):
    start = (
        "import numpy as np\ndef f(task, n, rng):\n x, e = np.ones((task.steps, n, 1)), np.ones(n)"
    )
    mine.write_text(f"{start}\n return {body}")
    with pytest.raises(api.InputError, match=f"{message}[^\n]*$"):
        made(cognitive("additive", tasks={"go_nogo": {"kind": "mine.py:f"}})[:1], tmp_path)


def test_a_users_task_in_the_trial_environment_is_part_of_the_runs_identity(mine):
    task = {"kind": "mine.py:task", "strengths": 1, "noise_sd": 0}
    task |= {f"{period}_ms": 20 for period in ("fixation", "stimulus", "delay", "response")}
    own = {"environment": {"id": "gatedloops/Trials-v0", "arguments": {"task": task}}}
    own["goal"] = {"measure": "success", "level": 90}
    before = tables_of("reinforcement", environments={"own": own})["own_runs"].runs[0]
    mine.write_text(MINE.replace("-1, 1", "-2, 2"))
    after = tables_of("reinforcement", environments={"own": own})["own_runs"].runs[0]
    assert before.settings != after.settings
