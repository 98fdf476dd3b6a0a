"""Actor-critic updates, beside a plain torch loop over Gymnasium's synchronous vector environment.

Times are for 1,000 live environment steps. The two sides draw different episodes, so the peer's
loss is checked by giving its own episodes to ours.
"""

import time
from collections.abc import Callable, Iterator

import gymnasium
import numpy as np
import torch
from torch.nn.functional import linear

from benchmarks.timing import Row, require_close
from gatedloops import api
from gatedloops.studies.reinforcement.settings import Agent
from gatedloops.training import advantage
from gatedloops.training.descent import Descent
from gatedloops.training.rollouts import Chance, Player

CASES = [("mante", 16, 0), ("mante", 128, 0), ("cart_pole", 16, 0), ("cart_pole", 16, 700)]
CASES += [("cart_pole", 2, 0), ("mountain_car", 16, 0)]
"""An environment, a batch size, and the updates before timing, since skill lengthens episodes."""

Update = Callable[[], int]
"""Gives the live steps that it learned from."""


def rows() -> Iterator[Row]:
    for name, batch, practice in CASES:
        agent = api.settings("reinforcement").agent(name, {"optimiser": {"batch_size": batch}})
        player = Player(agent.environment, batch)
        network = api.GatedCircuit(player.inputs, 4, architecture=agent.architecture, seed=0)
        ours = _ours(agent, player, network)
        for _ in range(practice):
            ours()
        size = f"batch {batch}, after {practice} updates"
        yield Row(
            f"A2C, {name}", size, "torch loop", _per_step(_plain(agent, network)), _per_step(ours)
        )


def _per_step(update: Update) -> float:
    def once() -> float:
        started = time.perf_counter()
        steps = sum(update() for _ in range(8))
        return 1000 * (time.perf_counter() - started) / steps

    return min(once() for _ in range(6))


def _ours(agent: Agent, player: Player, network: api.GatedCircuit) -> Update:
    descent, chance = (
        Descent(network, agent.optimiser),
        Chance.from_stream(np.random.default_rng(0)),
    )

    def update() -> int:
        episodes = player.play(network, chance)
        scaled = episodes._replace(rewards=episodes.rewards * agent.environment.reward_scale)
        descent.update([advantage.loss(scaled, agent.objective)])
        return int(episodes.live.sum())

    return update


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

    return update
