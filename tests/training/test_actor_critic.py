import math

import gymnasium
import numpy as np
import pytest
import torch

from gatedloops import api
from gatedloops.studies.pfc_md.train import build
from gatedloops.studies.reinforcement.settings import Agent
from gatedloops.tasks.cognitive import draw_trials
from gatedloops.training import advantage, loop
from gatedloops.training.actor_critic import ActorCritic
from gatedloops.training.descent import Descent
from gatedloops.training.reward import Environment, Objective, Training
from gatedloops.training.rollout_kernel import summarise
from gatedloops.training.rollouts import Chance, Player

OBJECTIVE = Objective(discount=0.5, trace_decay=0, critic_weight=2, entropy_weight=0.1)


class Countdown(gymnasium.Env):
    """Shows its step, pays 1 a step, and terminates after 1 to 5 of them."""

    observation_space = gymnasium.spaces.Discrete(6)
    action_space = gymnasium.spaces.Discrete(2, start=3)

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.time, self.end = 0, self.np_random.integers(1, 6)
        return 0, {}

    def step(self, action):
        assert action in self.action_space
        self.time += 1
        return self.time, 1.0, bool(self.time == self.end), False, {}


gymnasium.register("Countdown-v0", Countdown)


def network_for(player, coupling="multiplicative", **options):
    design = api.Architecture(units=20, feedback_units=8, output_gain=20)
    return api.GatedCircuit(player.inputs, player.actions + 1, coupling, design, seed=0, **options)


def chance():
    return Chance.from_stream(np.random.default_rng(0))


@pytest.fixture
def scripted():
    """One episode terminates after two steps, and one is cut off after two. Junk follows."""
    values = torch.tensor([[1.0, 2], [4, 6], [50, 10], [70, 90]])
    outputs = torch.cat([torch.zeros(4, 2, 2), values[..., None]], 2).requires_grad_()
    live = np.array([[1, 1], [1, 1], [0, 0], [0, 0]], bool)
    terminal = np.array([[0, 0], [1, 0], [0, 0], [1, 1]], bool)
    rewards = np.array([[1.0, 0], [3, 2], [99, 99], [99, 99]])
    return advantage.Episodes(outputs, np.zeros((4, 2), int), rewards, live, terminal, live[0])


def test_returns_are_those_worked_by_hand_and_only_a_time_limit_bootstraps(scripted):
    assert advantage.returns(scripted, OBJECTIVE)[:2].tolist() == [[1 + 2, 0 + 3], [3, 2 + 5]]
    whole = advantage.returns(scripted, OBJECTIVE.model_copy(update={"trace_decay": 1}))
    assert whole[:2].tolist() == [[1 + 1.5, 0 + 1 + 2.5], [3, 7]]
    assert scripted.totals.tolist() == [4, 2]


def test_loss_and_gradients_follow_the_advantages_and_ignore_steps_after_the_end(scripted):
    advantages, half = torch.tensor([[2.0, 1], [-1, 1]]), math.log(0.5)
    loss = advantage.loss(scripted, OBJECTIVE)
    assert loss.item() == pytest.approx((-half * 3 + 2 * 7 + 0.1 * 4 * half) / 2)
    loss.backward()
    gradient = scripted.outputs.grad
    torch.testing.assert_close(gradient[:2, :, 2], -2 * advantages)
    torch.testing.assert_close(gradient[:2, :, 0], -advantages / 4)
    assert not gradient[2:].any()


def test_a_vector_environments_reset_step_is_never_live_and_its_last_state_is_kept():
    player = Player(Environment(id="Countdown-v0", max_steps=3), 32)
    episodes = player.play(network_for(player), chance())
    lengths = episodes.live.sum(0)
    assert set(lengths) == {1, 2, 3}
    assert (episodes.live == (np.arange(4)[:, None] < lengths)).all()
    assert (episodes.rewards[episodes.live] == 1).all()
    assert (player.seen.argmax(2)[lengths, range(32)] == lengths).all()
    assert episodes.succeeded[lengths < 3].all()
    assert 0 < episodes.succeeded[lengths == 3].mean() < 1


@pytest.mark.parametrize("name", ["gatedloops/Mante-v0", "gatedloops/CartPole-v0"])
def test_no_state_carries_over_from_one_batch_of_episodes_to_the_next(name):
    player = Player(Environment(id=name), 4)
    network = network_for(player)
    assert torch.equal(*(player.play(network, chance()).outputs for _ in range(2)))


@pytest.mark.parametrize("coupling", ["additive", "multiplicative"])
@pytest.mark.parametrize("fused", [True, False])
def test_actions_came_from_the_very_outputs_that_are_learned_from(coupling, fused):
    player = Player(Environment(id="gatedloops/MountainCar-v0", input_scale=[1, 50]), 3)
    network, acted = network_for(player, coupling, fused=fused), []
    network.w.data *= 0.3
    step = network.stepper(3)
    network.stepper = lambda _: lambda *given: acted.append(step(*given)) or acted[-1]
    outputs = player.play(network, chance()).outputs.detach()
    assert len(acted) == 200
    np.testing.assert_allclose(acted, outputs[:-1], rtol=1e-3, atol=1e-3)


def test_a_windows_measures_are_read_from_each_episodes_last_live_step(scripted):
    actions, sums = np.array([[0, 1], [2, 0], [0, 1], [0, 1]]), np.ones(5)
    summarise(actions, scripted.rewards, scripted.live, np.array([False, True]), sums)
    assert (sums - 1).tolist() == [4 + 2, 1, 2, 1, 1]


@pytest.mark.parametrize("trace_decay", [0, 0.9])
def test_the_kernel_has_the_loss_and_derivatives_of_the_definition(scripted, trace_decay):
    objective = OBJECTIVE.model_copy(update={"trace_decay": trace_decay})
    outputs = torch.randn(4, 2, 6, generator=torch.Generator().manual_seed(0))
    episodes = scripted._replace(outputs=outputs, actions=np.arange(8).reshape(4, 2) % 5)
    value, by_outputs = advantage.differentiated(episodes, objective)
    outputs.requires_grad_()
    (loss := advantage.loss(episodes, objective)).backward()
    assert value == pytest.approx(loss.item(), rel=1e-5)
    torch.testing.assert_close(torch.from_numpy(by_outputs), outputs.grad[:2])


@pytest.mark.parametrize(
    "environment",
    [
        {"id": "gatedloops/CartPole-v0", "input_scale": [1, 1, 5, 1], "reward_scale": 0.1},
        {"id": "gatedloops/MountainCar-v0", "arguments": {"max_episode_steps": 32}},
        {"id": "gatedloops/MountainCar-v0", "arguments": {"max_episode_steps": 70}},
        {"id": "gatedloops/DMRT-v0"},
        {"id": "gatedloops/Mante-v0", "arguments": {"payoff": {"early": "aborts"}}},
        {"id": "gatedloops/GoNoGo-v0", "arguments": {"payoff": {"early": "fails"}}},
        {"id": "Countdown-v0", "max_steps": 3},
    ],
)
def test_learning_without_autograd_plays_the_same_episodes_with_the_same_gradients(environment):
    training = Training(
        environment=environment,
        objective=OBJECTIVE,
        optimiser={"batch_size": 5, "learning_rate": 1e-4, "clip_norm": 1},
        goal={"measure": "return", "level": None, "episodes": 15, "max_updates": 3},
    )

    def learned(direct):
        player = Player(training.environment, 5)
        design = api.Architecture(units=20, feedback_units=8, activation="tanh", noise_sd=0.1)
        network = api.GatedCircuit(player.inputs, player.actions + 1, architecture=design, seed=0)
        problem, descent = (
            ActorCritic(network, player, training, 0),
            Descent(network, training.optimiser),
        )
        assert problem.direct
        problem.direct = problem.direct if direct else None
        steps = [
            [torch.tensor(descent.update(loss)), *(p.grad.clone() for p in network.parameters())]
            for loss in problem.updates(1)
        ]
        return steps, problem.validate(1)

    (ours, row), (defined, expected) = learned(True), learned(False)
    assert row == pytest.approx(expected)
    torch.testing.assert_close(ours, defined, rtol=1e-3, atol=1e-4)


@pytest.mark.parametrize("name", ["gatedloops/DMRT-v0", "gatedloops/CartPole-v0"])
def test_actions_are_drawn_from_the_softmax(name):
    player = Player(Environment(id=name), 3000)
    network = network_for(player)
    network.w_out.data.zero_()
    network.output_bias.data = torch.tensor([0.2, 0.3, 0.5, 9]).log()
    first = player.play(network, chance()).actions[0]
    assert np.bincount(first) / 3000 == pytest.approx([0.2, 0.3, 0.5], abs=0.03)


@pytest.mark.parametrize(("name", "start"), [("cart_pole", 40), ("dm_rt", 60)])
def test_the_learner_solves_a_task_and_resumes_to_the_same_weights(
    name, start, tmp_path, monkeypatch
):
    changes = {"optimiser": {"learning_rate": 1e-3}, "goal": {"episodes": 64, "max_updates": 1000}}
    if name == "dm_rt":  # with its answer from stimulus onset, which is soon learned
        changes["environment"] = {"arguments": {"task": {"kind": "dm_rt"}}}
    agent: Agent = api.settings("reinforcement").agent(name, changes)
    monkeypatch.setattr(loop, "CHECKPOINT_SECONDS", 0)

    def train(checkpoint, epochs=None):
        player = Player(agent.environment, 16)
        network = api.GatedCircuit(player.inputs, 4, architecture=agent.architecture, seed=0)
        problem = ActorCritic(network, player, agent, 0)
        problem.epochs = epochs or problem.epochs
        return network, loop.fit(problem, agent.optimiser, checkpoint).history

    _, history = train(None)
    assert history[0][agent.goal.measure] < start
    assert history[-1]["done"]
    train(tmp_path / "checkpoint", 3)
    resumed, rows = train(tmp_path / "checkpoint", 6)
    assert rows == history[:6]
    assert torch.equal(resumed.w, train(None, 6)[0].w)


@pytest.mark.parametrize(
    ("environment", "message"),
    [
        ({"id": "Nowhere-v0"}, "Cannot make the environment Nowhere-v0"),
        ({"id": "Pendulum-v1"}, "needs discrete actions"),
        ({"id": "Acrobot-v1", "input_scale": [1, 2]}, "1 or 6 values"),
        ({"id": "nowhere:Mine-v0"}, "no module nowhere"),
        (
            {"id": "Acrobot-v1", "max_step": 3},
            "environments.mine.environment.max_step: unknown key",
        ),
    ],
)
def test_an_unusable_environment_is_named(environment, message):
    mine = {"environment": environment, "goal": {"measure": "return", "level": 0}}
    with pytest.raises(api.InputError, match=message):  # noqa: PT012
        settings = api.settings(
            "reinforcement", {"reinforcement": {"environments": {"mine": mine}}}
        )
        Player(settings.agent("mine").environment, 2)


@pytest.mark.parametrize("seed", range(3))
def test_pfc_md_arms_start_from_the_same_weights_and_neither_explodes(seed):
    study = api.settings("pfc_md")
    task = study.tasks["cued"]
    inputs = torch.from_numpy(draw_trials(task, 32, np.random.default_rng(0)).inputs)
    added, gated = (
        build(task, 3, arm, study.architecture, study.dale, seed)
        for arm in ("additive", "multiplicative")
    )
    assert all(0.03 < arm(inputs).rates.mean() < 2 for arm in (added, gated))
    torch.testing.assert_close(added.state_dict(), gated.state_dict(), atol=0, rtol=0)
    loop = (gated.matrix("b") @ gated.matrix("a")).detach()
    assert torch.linalg.eigvals(loop).abs().max() == pytest.approx(study.dale.loop_radius, 1e-3)


@pytest.mark.parametrize("coupling", ["additive", "multiplicative"])
def test_dales_law_holds_after_every_update(coupling):
    study = api.settings("pfc_md")
    network = build(study.tasks["cued"], 3, coupling, study.architecture, study.dale, 0)
    inputs = torch.from_numpy(draw_trials(study.tasks["cued"], 4, np.random.default_rng(0)).inputs)
    descent = Descent(network, study.rewarded.optimiser)
    for _ in range(10):
        descent.update([network(inputs).rates.mean()])
        w, _, a, b = network.weights()
        assert min(w[:, :102].min(), -w[:, 102:].max(), a.min(), b.min()) >= 0
        assert not w.diagonal().any()
        assert not a[:, 102:].any()
    assert (network.w < 0).any()
