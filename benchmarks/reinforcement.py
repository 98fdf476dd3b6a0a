"""Actor-critic updates with their environments, beside JAX and a plain torch loop.

Times are for 1,000 live environment steps. The sides draw different episodes, so a peer is checked
by giving its own episodes to our environment, network and loss. JAX is timed in its quickest form,
and the torch loop steps Gymnasium's synchronous vector environment.
"""

import copy
import time
from collections.abc import Callable, Iterator
from typing import Any

import gymnasium
import jax
import numpy as np
import torch
from torch.nn.functional import linear

from benchmarks import actor_critic_jax, adam_jax
from benchmarks.environments_jax import mante_script
from benchmarks.timing import Row, require_close
from gatedloops import api
from gatedloops.studies.reinforcement.settings import Agent
from gatedloops.tasks.trial_environment import Script
from gatedloops.training import advantage
from gatedloops.training.actor_critic import ActorCritic
from gatedloops.training.descent import Descent
from gatedloops.training.rollouts import Player

CASES = [("mante", 16, 0), ("mante", 128, 0), ("cart_pole", 16, 0), ("cart_pole", 16, 700)]
CASES += [("cart_pole", 2, 0), ("mountain_car", 16, 0)]
"""An environment, a batch size, and the updates before timing, since skill lengthens episodes."""

_WHOLE_TRIALS = {"environment": {"arguments": {"payoff": {"early": "ignored"}}}}
"""Under the study's payoff, an untrained agent ends its trials within two steps."""

_SOON_SKILLED = {"objective": {"trace_decay": 0.95}}

Update = Callable[[], int]
"""Makes some updates, and gives the live steps that it learned from."""


def rows() -> Iterator[Row]:
    for name, batch, practice in CASES:
        changes = _WHOLE_TRIALS if name == "mante" else _SOON_SKILLED
        agent = api.settings("reinforcement").agent(
            name, {"optimiser": {"batch_size": batch}, **changes}
        )
        network = practised(agent, practice)
        seconds, size = per_step(ours(agent, network)), f"batch {batch}, after {practice} updates"
        forms = actor_critic_jax.forms(agent)
        quickest = min(per_step(in_jax(agent, network, form)) for form in forms)
        yield Row(f"A2C, {name}", size, "JAX", quickest, seconds)
        yield Row(f"A2C, {name}", size, "torch loop", per_step(_plain(agent, network)), seconds)


def per_step(learn: Update) -> float:
    def once() -> float:
        started = time.process_time()
        steps = learn()
        return 1000 * (time.process_time() - started) / steps

    return min(once() for _ in range(6))


def updates_of(agent: Agent) -> int:
    """A window of the goal at least, so that both sides meet episodes of about the same length."""
    return max(16, agent.goal.episodes // agent.optimiser.batch_size)


def _problem(agent: Agent, network: api.GatedCircuit, updates: int) -> ActorCritic:
    player = Player(agent.environment, agent.optimiser.batch_size)
    problem = ActorCritic(network, player, agent, 0)
    problem.window, problem.descent = updates, Descent(network, agent.optimiser)
    return problem


def practised(agent: Agent, updates: int) -> api.GatedCircuit:
    inputs = Player(agent.environment, 1).inputs
    network = api.GatedCircuit(inputs, 4, architecture=agent.architecture, seed=0)
    ActorCritic.learn([_problem(agent, network, updates)], 1)
    return network


def ours(agent: Agent, start: api.GatedCircuit) -> Update:
    """An epoch of the study's own training, from the same weights each time."""
    problem = _problem(agent, copy.deepcopy(start), updates_of(agent))
    play, steps = problem.player.play, []

    def counted(*given: Any) -> advantage.Episodes:
        steps.append(np.count_nonzero((episodes := play(*given)).live))
        return episodes

    def learn() -> int:
        problem.network.load_state_dict(start.state_dict())
        ActorCritic.learn([problem], 2)
        problem.validate(2)
        return int(sum(steps[-problem.window :]))

    problem.player.play = counted  # type: ignore[method-assign, assignment]
    return learn


def in_jax(agent: Agent, start: api.GatedCircuit, form: actor_critic_jax.Objective) -> Update:
    p, key = adam_jax.parameters(start), jax.random.key(0)
    gradient, (loss, played) = jax.jit(jax.grad(form, has_aux=True))(p, key)
    played = jax.tree.map(np.array, played)
    _check_environment(agent, played)
    _check_gradient(agent, copy.deepcopy(start), played, loss, gradient)
    learn = actor_critic_jax.learner(form, agent, updates_of(agent))
    return lambda: int(jax.block_until_ready(learn(p, key))[1])


def _check_environment(agent: Agent, played: Any) -> None:
    """Trials are compared by their statistics and payoffs, and control tasks step by step."""
    copies, live = Player(agent.environment, played.live.sum()).copies, played.live
    if copies.trials:
        many = copies.trials.script(2000, np.random.default_rng(0)).inputs
        theirs = mante_script(copies.trials.task, jax.random.key(1), 2000)[0]
        for moment in (np.mean, np.std):
            require_close("the trials", moment(many, 1), moment(np.array(theirs), 1), 0.05)
        steps = np.arange(len(live))[:, None]
        outcome = copies.trials.outcome(Script(*played.script), steps, played.actions)
        rewards, ends = outcome[0][live], outcome[1][live]
    else:
        assert copies.compiled
        copies.reset(0)
        copies.compiled.state[:] = played.seen[live]
        following, rewards, ends, *_ = copies.step(played.actions[live])
        require_close("the states", following, played.seen[1:][live[:-1]], 1e-5)
    require_close("the rewards", rewards, played.rewards[live], 1e-5)
    require_close("the endings", ends, played.terminal[live], 0)


def _check_gradient(
    agent: Agent, network: api.GatedCircuit, played: Any, loss: Any, gradient: Any
) -> None:
    direct, scale = network.direct(), agent.environment.reward_scale
    assert direct
    inputs = played.seen * np.array(agent.environment.input_scale, np.float32)
    outputs = torch.from_numpy(direct.forward(inputs, played.noise))
    actions, rewards = played.actions.astype(np.int64), played.rewards.astype(float) * scale
    episodes = advantage.Episodes(
        outputs, actions, rewards, played.live, played.terminal, played.live[0]
    )
    expected, by_outputs = advantage.differentiated(episodes, agent.objective)
    network.zero_grad()
    direct.backward(inputs[: len(by_outputs)], by_outputs)
    require_close("the loss of JAX", expected, loss, 1e-3)
    for name, parameter in network.named_parameters():
        require_close(f"JAX's gradient of {name}", parameter.grad, gradient[name], 0.01)


def _plain(agent: Agent, start: api.GatedCircuit) -> Update:
    count, design, objective = agent.optimiser.batch_size, agent.architecture, agent.objective
    network = api.GatedCircuit(start.w_in.shape[1], 4, architecture=design, seed=0)
    network.load_state_dict(start.state_dict())
    vector = gymnasium.make_vec(agent.environment.id, count, "sync", **agent.environment.arguments)
    vector.reset(seed=0)
    adam = torch.optim.Adam(network.parameters(), agent.optimiser.learning_rate, fused=True)
    phi, scale = getattr(torch, design.activation), torch.tensor(agent.environment.input_scale)
    checked = False

    def update() -> int:
        nonlocal checked
        (observation, _), live, steps = vector.reset(), np.ones(count, bool), []
        x = rate = torch.zeros(count, design.units)
        while True:
            drive = linear(torch.from_numpy(observation) * scale, network.w_in, network.bias)
            if design.noise_sd:
                drive = drive + design.noise_sd * (2 / design.alpha) ** 0.5 * torch.randn_like(x)
            x = torch.lerp(
                x, network.recurrent_drive(rate, network.weights()) + drive, design.alpha
            )
            output = linear(rate := phi(x), network.w_out, network.output_bias)
            action = torch.multinomial(output[:, :3].detach().softmax(1), 1)[:, 0].numpy()
            observation, reward, ended, cut, _ = vector.step(action)
            steps.append((output, action, reward * agent.environment.reward_scale, live, ended))
            if not live.any():
                break
            live = live & ~(ended | cut)
        outputs, *rest = zip(*steps, strict=True)
        episodes = advantage.Episodes(torch.stack(outputs), *map(np.array, rest), live)  # type: ignore[call-arg]
        actions, rewards, lives, terminal = map(torch.from_numpy, episodes[1:5])
        value, policy = episodes.outputs[..., 3], episodes.outputs[..., :3].log_softmax(2)
        errors = (
            rewards + objective.discount * value.roll(-1, 0) * ~terminal - value
        ).detach() * lives
        for step in range(len(errors) - 2, -1, -1) if objective.trace_decay else ():
            errors[step] += objective.discount * objective.trace_decay * errors[step + 1]
        terms = objective.critic_weight * (errors + value.detach() - value) ** 2
        terms = terms - errors * policy.gather(2, actions[..., None])[..., 0]
        terms = terms + objective.entropy_weight * (policy.exp() * policy).sum(2)
        loss = (terms * lives).sum() / count
        if not checked:
            require_close("the loss", advantage.loss(episodes, objective).item(), loss.item(), 1e-4)
            checked = True
        adam.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), agent.optimiser.clip_norm or np.inf)
        adam.step()
        return int(lives.sum())

    return lambda: sum(update() for _ in range(8))
