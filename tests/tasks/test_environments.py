import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import gatedloops.tasks.environments  # noqa: F401
from gatedloops.pipeline.config import study
from gatedloops.tasks.cognitive import FIXATE, LEFT, RIGHT, draw_trials
from gatedloops.tasks.protocol import ENVIRONMENTS, TRIALS_ENVIRONMENT

CONTROL = ["gatedloops/CartPole-v0", "gatedloops/MountainCar-v0"]


@pytest.mark.filterwarnings("ignore:.*A Box observation space m..imum value is -?infinity")
@pytest.mark.parametrize("name", [*ENVIRONMENTS.values(), *CONTROL])
def test_environment_passes_gymnasiums_checks(name):
    assert check_env(gymnasium.make(name).unwrapped, skip_render_check=True) is None


def play(name, policy, seed=0, **arguments):
    environment, rewards, over = gymnasium.make(name, **arguments), [], False
    seen = [environment.reset(seed=seed)[0]]
    while not over:
        observation, reward, ended, cut, info = environment.step(policy(len(rewards), seen[-1]))
        seen.append(observation)
        rewards.append(reward)
        over = ended or cut
    return np.array(seen), rewards, ended, info


@pytest.mark.parametrize(("task", "name"), ENVIRONMENTS.items())
def test_an_environment_shows_the_supervised_trial_and_pays_its_choice(task, name):
    settings = study("cognitive", "paper").tasks[task]
    for seed in range(6):
        trial = draw_trials(settings, 1, np.random.default_rng(seed))
        seen, rewards, _, info = play(name, lambda t, _, y=trial.targets: y[t, 0].argmax(), seed)
        np.testing.assert_array_equal(seen[:-1], trial.inputs[: len(rewards), 0])
        assert (sum(rewards), info["is_success"]) == (1, True)


def test_an_early_choice_costs_a_little_and_one_in_time_ends_the_trial():
    _, rewards, ended, _ = play("gatedloops/Mante-v0", lambda *_: LEFT)
    assert rewards[:-1] == [-0.1] * 26
    assert ended
    _, rewards, ended, info = play("gatedloops/Mante-v0", lambda *_: FIXATE)
    assert (rewards, ended, info["is_success"]) == ([0] * 36, True, False)


@pytest.mark.parametrize(
    ("early", "steps", "total", "succeeds"),
    [("ignored", 27, 0.9, True), ("fails", 27, 0.9, False), ("aborts", 4, -0.1, False)],
)
def test_a_right_answer_after_broken_fixation_succeeds_only_if_that_is_ignored(
    early, steps, total, succeeds
):
    trial = draw_trials(study("cognitive", "paper").tasks["mante"], 1, np.random.default_rng(0))
    answers = trial.targets[:, 0].argmax(1)
    assert play("gatedloops/Mante-v0", lambda t, _: answers[t], payoff={"early": early})[3] == {
        "is_success": True
    }
    answers[3] = LEFT
    _, rewards, _, info = play(
        "gatedloops/Mante-v0", lambda t, _: answers[t], payoff={"early": early}
    )
    assert (len(rewards), info["is_success"]) == (steps, succeeds)
    assert sum(rewards) == pytest.approx(total)


def test_only_a_trial_that_runs_out_when_a_choice_was_due_is_a_miss():
    def totals(name, policy):
        payoff = {"miss_penalty": 1, "error_penalty": 0}
        return {sum(play(name, policy, seed, payoff=payoff)[1]) for seed in range(20)}

    assert totals("gatedloops/Mante-v0", lambda *_: FIXATE) == {-1}
    assert totals("gatedloops/Mante-v0", lambda t, _: LEFT * (t == 35)) == {0, 1}
    assert totals("gatedloops/GoNoGo-v0", lambda *_: FIXATE) == {-1, 1}


def test_choices_pay_with_their_probabilities():
    environment = gymnasium.make("gatedloops/DMRT-v0", payoff={"correct": 0.7, "wrong": 0.3})
    script = environment.unwrapped.script(4000, np.random.default_rng(0))
    rewards, _, correct = environment.unwrapped.outcome(script, 5, np.full(4000, RIGHT))
    assert [rewards[correct].mean(), rewards[~correct].mean()] == pytest.approx(
        [0.7, 0.3], abs=0.03
    )


def test_the_cue_names_the_sense_and_reversal_swaps_it():
    task = study("pfc_md", "paper").tasks["cued"]
    for reverse in (False, True):
        trials = draw_trials(
            task.model_copy(update={"reversed": reverse}), 300, np.random.default_rng(0)
        )
        totals = trials.inputs.sum(0)
        hearing = (totals[:, 2] > totals[:, 1]) != reverse
        evidence = np.where(hearing, totals[:, 5] - totals[:, 6], totals[:, 3] - totals[:, 4])
        np.testing.assert_array_equal(trials.choices, np.where(evidence > 0, LEFT, RIGHT))
    assert play(TRIALS_ENVIRONMENT, lambda *_: FIXATE, task=task.model_dump())[0].shape == (38, 7)


def test_cart_pole_can_coast_and_falls_at_the_papers_angle():
    seen, _, ended, _ = play(CONTROL[0], lambda *_: 2)
    assert ended
    assert abs(seen[-2, 2]) <= 0.2 < abs(seen[-1, 2])
    assert abs(seen[1, 1] - seen[0, 1]) < 1e-3


def test_mountain_car_pays_height_and_terminates_only_at_the_goal():
    seen, rewards, ended, _ = play(CONTROL[1], lambda _, state: 2 * int(state[1] >= 0))
    np.testing.assert_allclose(rewards, 0.45 * np.sin(3 * seen[1:, 0]) - 0.45, atol=1e-6)
    assert ended
    _, rewards, ended, _ = play(CONTROL[1], lambda *_: 1)
    assert (len(rewards), ended) == (200, False)


@pytest.mark.parametrize("name", CONTROL)
def test_the_compiled_vector_environment_follows_gymnasiums(name):
    ours, theirs = (gymnasium.make_vec(name, 6, mode) for mode in ("vector_entry_point", "sync"))
    ours.reset(seed=0), theirs.reset(seed=0)
    rng, endings = np.random.default_rng(0), np.zeros(2)
    fresh = np.ones(6, bool)
    for _ in range(420):
        for k in np.flatnonzero(fresh):
            theirs.envs[k].unwrapped.state = ours.state[k].copy()
        actions = np.where(np.arange(6) < 3, rng.integers(3, size=6), 2 * (ours.state[:, 1] >= 0))
        fresh = np.isin(range(6), ours.ended)
        (a, *rest, _), (b, *expected, _) = ours.step(actions), theirs.step(actions)
        np.testing.assert_allclose(a[~fresh], b[~fresh], atol=1e-6)
        np.testing.assert_allclose(np.array(rest, float), np.array(expected, float), atol=1e-9)
        endings += np.sum(rest[1:], 1)
    assert endings[0] > 0
    assert endings[1] > 0 or name == CONTROL[0]
