import gymnasium
import numpy as np
import pytest

from gatedloops import api, user_code
from gatedloops.training.reward import Environment
from gatedloops.training.rollouts import Chance, Player
from tests.planned import assert_same, chosen, made, tables_of

SOURCE = """
import gymnasium as gym, numpy as np
from gymnasium.spaces import *
from helper import PAY

class Mine(gym.Env):
    observation_space, action_space = {space}, {actions}

    def reset(self, *, seed=None, options=None):
        self.t = 0
        return {seen}, dict()

    def step(self, action):
        self.t += 1
        return {seen}, {reward}, {ends}, False, {info}

def vector(num_envs, **given):
    return gym.vector.SyncVectorEnv([Mine] * num_envs)

gym.register("Mine-v0", {register})
"""
USUAL = {
    "space": "Box(0, 1, (2,))",
    "actions": "Discrete(2)",
    "seen": "self.observation_space.sample()",
    "reward": "PAY",
    "ends": "self.t == 3",
    "info": "{}",
    "register": "Mine",
}


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "helper.py").write_text("PAY = 1")
    return lambda **parts: (tmp_path / "mine.py").write_text(SOURCE.format(**USUAL | parts))


def play(**settings):
    player = Player(Environment(id="mine:Mine-v0", max_steps=5, **settings), 2)
    design = api.Architecture(units=4, feedback_units=2)
    network = api.GatedCircuit(player.inputs, player.actions + 1, architecture=design, seed=0)
    return player, player.play(network, Chance.from_stream(np.random.default_rng(0)))


def runs(measure="return", **more):
    own = {"environment": {"id": "mine:Mine-v0", "max_steps": 5}}
    own["goal"] = {"measure": measure, "level": 90}
    table = tables_of("reinforcement", environments={"own": own}, **more)["own_learning"]
    assert {run.labels["environment"] for run in table.runs} == {"own"}
    return chosen(table, coupling="additive")


@pytest.mark.parametrize(
    ("parts", "inputs", "steps"),
    [
        (
            {"space": "Dict(a=Discrete(3, start=-1), b=Tuple([MultiBinary(2), Box(0, 1, ())]))"},
            6,
            3,
        ),
        ({"space": "MultiDiscrete([2, 3], start=[1, 5])"}, 5, 3),
        ({"space": "Text(4)"}, 4, 3),
        ({"seen": "[0, 7.5]"}, 2, 3),
        ({"reward": "np.ones(1)", "ends": "np.array([self.t == 3])"}, 2, 3),
        ({"actions": "Discrete(1, start=-4)", "reward": "action + 5"}, 2, 3),
        ({"ends": "False"}, 2, 5),
        ({"register": "'mine:Mine'"}, 2, 3),
        ({"register": "Mine, vector_entry_point=vector", "ends": "False"}, 2, 5),
        ({"register": "Mine, vector_entry_point=lambda num_envs: 0"}, 2, 3),
        ({"register": "Mine, vector_entry_point=vector", "space": "Discrete(4)"}, 4, 3),
        ({"register": "Mine, vector_entry_point=vector", "space": "Box(0, 9, (2, 3), 'u1')"}, 6, 3),
    ],
)
def test_an_environment_as_people_write_one_is_played(write, parts, inputs, steps):
    write(**parts)
    player, episodes = play(arguments={"disable_env_checker": False})
    assert player.seen.shape == (steps + 1, 2, inputs)
    assert episodes.totals.tolist() == [steps, steps]
    assert "Mine-v0" not in gymnasium.registry


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ({"space": "Sequence(Discrete(3))"}, "observations of fixed size, but has Sequence"),
        ({"space": "Dict(a=Graph(Discrete(2), None))"}, "observations of fixed size"),
        ({"space": "Space()"}, "observations of fixed size"),
        ({"space": "Discrete(10**9)"}, "1,000,000,000 values in an observation"),
        ({"actions": "MultiDiscrete([2, 2])"}, "needs discrete actions"),
        ({"seen": "[0, np.nan if self.t == 3 else 0]"}, "an observation of nan"),
        ({"seen": "np.zeros(3)"}, r"declares observations in Box.* shaped \(3,\)"),
        ({"space": "Box(0, 1, (2, 3))", "seen": "np.zeros((3, 2))"}, "declares observations"),
        ({"space": "Box(0, 9, (1,), 'u1')", "seen": "[0.5]"}, "declares observations"),
        ({"space": "Discrete(3, start=1)", "seen": "0"}, "declares observations"),
        ({"space": "Dict(a=Discrete(2))", "seen": "dict(b=0)"}, "declares observations"),
        ({"reward": "np.nan"}, "a reward of nan"),
        ({"reward": "-np.inf"}, "a reward of -inf"),
        ({"reward": "None"}, "the reward None"),
        ({"reward": "[1, 2]"}, "not one number"),
        ({"info": "{}, 0"}, "too many values"),
    ],
)
def test_an_unusable_environment_is_refused_in_one_line_that_names_it(write, parts, message):
    write(**parts)
    with pytest.raises(api.InputError, match=f"^mine:Mine-v0.*{message}[^\n]*$"):
        play()


def test_an_exception_and_an_unknown_argument_are_placed(write):
    write(reward="1 / 0")
    with pytest.raises(api.InputError, match=r"^mine.py, line 15: ZeroDivisionError"):
        play()
    with pytest.raises(api.InputError, match=r"Cannot make the environment mine:Mine-v0: .*size"):
        play(arguments={"size": 3})


def test_an_endless_episode_is_refused_before_it_fills_the_memory(write, monkeypatch):
    monkeypatch.setattr("gatedloops.training.rollouts.MOST_VALUES", 80)
    write(ends="False")
    with pytest.raises(api.InputError, match="has run for 10 steps"):
        play(arguments={"max_episode_steps": 10**9})


@pytest.mark.parametrize(
    ("parts", "measure", "success"),
    [
        ({"info": "{'is_success': self.t < 3}"}, "success", 0),
        ({"info": "{'is_success': self.t == 5}", "ends": "False"}, "success", 100),
        ({"info": "{'is_success': False}"}, "termination", 100),
    ],
)
def test_success_is_what_the_last_step_reports(write, tmp_path, parts, measure, success):
    write(**parts)
    assert set(made(runs(measure)[:1], tmp_path)[0]["learning"].score) == {success}


@pytest.mark.parametrize("ends", ["False", "True"])
def test_a_goal_of_success_is_refused_where_nothing_tells_success(write, tmp_path, ends):
    write(ends=ends)
    with pytest.raises(api.InputError, match="mine:Mine-v0 reports no success"):
        made(runs("success"), tmp_path)


def test_a_seed_is_the_same_whatever_ran_before_it(write, tmp_path):
    write(reward="np.random.rand() + self.np_random.random() + (PAY.append(0) or len(PAY))")
    (tmp_path / "helper.py").write_text("PAY = []")
    (first, second), (alone,) = made(runs(), tmp_path / "a"), made(runs()[1:], tmp_path / "b")
    assert_same(second, alone)
    assert not first["learning"].equals(second["learning"])


def test_an_edit_to_a_file_that_an_entry_point_names_changes_the_runs(write, tmp_path):
    write(register="'grid:Grid'")
    sources = set()
    for text in ("X = 1", "X = 2", "X = 2  # two"):
        (tmp_path / "grid.py").write_text(text)
        sources.add(runs()[0].settings["source"])
    assert len(sources) == 2


def test_an_installed_module_is_imported_as_usual():
    name = "gymnasium.envs:CartPole-v1"
    assert Player(Environment(id=name), 2, user_code.pinned(name)).inputs == 4
    assert (
        Player(Environment(id="gatedloops.tasks.environments:gatedloops/DMRT-v0"), 2).actions == 3
    )
