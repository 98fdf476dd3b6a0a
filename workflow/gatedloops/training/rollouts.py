"""Playing a batch of episodes with a gated circuit, whose state starts at zero in each."""

from typing import Any, NamedTuple

import gymnasium
import numpy as np
import torch
from gymnasium.spaces import Discrete, flatdim
from gymnasium.wrappers import FlattenObservation
from torch import Tensor

from gatedloops.errors import InputError
from gatedloops.models.gated.network import GatedCircuit
from gatedloops.models.noise import generator_from
from gatedloops.training.advantage import Episodes
from gatedloops.training.reward import Environment

_BLOCK = 32


class Chance(NamedTuple):
    rng: np.random.Generator
    generator: torch.Generator

    @classmethod
    def from_stream(cls, rng: np.random.Generator) -> "Chance":
        return cls(rng, generator_from(rng))

    def noise(self, network: GatedCircuit, steps: int, count: int) -> Tensor | None:
        if not network.architecture.noise_sd:
            return None
        return torch.randn(steps, count, len(network.w), generator=self.generator).to(network.w)


class Player:
    """`count` copies of an environment. A network for it has `inputs`, and `actions` + 1 outputs.

    An environment with `script` and `outcome` promises that actions do not change what it shows,
    so its whole trials go through the network at once. `seen` has the latest observations.
    """

    def __init__(self, environment: Environment, count: int) -> None:
        try:
            single = gymnasium.make(environment.id, **environment.arguments)
        except (gymnasium.error.Error, ImportError, TypeError) as error:
            raise InputError(f"Cannot make the environment {environment.id}: {error}") from error
        if not isinstance(space := single.action_space, Discrete):
            raise InputError(f"{environment.id} needs discrete actions, but has {space}")
        self.count, self.actions, self.first_action = count, int(space.n), int(space.start)
        self.inputs, self.scale = (
            flatdim(single.observation_space),
            np.array(environment.input_scale, "f4"),
        )
        if len(self.scale) not in (1, self.inputs):
            raise InputError(f"input_scale needs 1 or {self.inputs} values for {environment.id}")
        spec = single.spec
        assert spec is not None
        limit = spec.max_episode_steps
        self.scripted: Any = single.unwrapped
        if limit or spec.additional_wrappers or not hasattr(self.scripted, "script"):
            self.scripted = None
            options = {**environment.arguments, "max_episode_steps": limit or environment.max_steps}
            if not spec.vector_entry_point:
                options["wrappers"] = [FlattenObservation]
            self.vector = gymnasium.make_vec(environment.id, count, **options)

    def play(self, network: GatedCircuit, chance: Chance) -> Episodes:
        """Actions are drawn from the policy, by adding Gumbel noise to its logits."""
        with np.errstate(over="ignore", invalid="ignore"):  # a network may diverge
            return (self._whole if self.scripted else self._stepwise)(network, chance)

    def _whole(self, network: GatedCircuit, chance: Chance) -> Episodes:
        script = self.scripted.script(self.count, chance.rng)
        steps, self.seen = len(script.inputs), script.inputs
        outputs = self._outputs(network, chance.noise(network, steps, self.count))
        logits = outputs[..., :-1].detach().cpu().numpy()
        actions = (logits + chance.rng.gumbel(size=logits.shape)).argmax(2)
        rewards, ends, correct = self.scripted.outcome(script, np.arange(steps)[:, None], actions)
        live = ends.cumsum(0) == ends
        return Episodes(outputs, actions, rewards, live, ends, (correct & live).any(0))

    def _stepwise(self, network: GatedCircuit, chance: Chance) -> Episodes:
        """Whatever a copy does after its episode has ended, its reset included, is not live."""
        steps: list[tuple[np.ndarray, ...]] = []
        respond, noises = network.stepper(self.count), []
        observation, _ = self.vector.reset(seed=int(chance.rng.integers(2**62)))
        live = np.ones(self.count, bool)
        while np.count_nonzero(live):
            if not (place := len(steps) % _BLOCK):
                noises.append(noise := chance.noise(network, _BLOCK + 1, self.count))
                offsets = network.offsets(noise, _BLOCK)
                gumbel = chance.rng.gumbel(size=(_BLOCK, self.count, self.actions))
            logits = respond(observation * self.scale, offsets[place])[:, :-1]
            action = (logits + gumbel[place]).argmax(1)
            following, reward, terminated, truncated, _ = self.vector.step(
                action + self.first_action
            )
            steps.append((observation, action, reward, live, terminated))
            observation, live = following, live > (terminated | truncated)
        steps.append((observation, action, reward, live, terminated))
        self.seen, actions, rewards, lives, terminal = map(np.array, zip(*steps, strict=True))
        if noise is not None:
            noise = torch.cat([*(n[:_BLOCK] for n in noises), noise[_BLOCK:]])[: len(steps)]  # type: ignore[index]
        outputs = self._outputs(network, noise)
        return Episodes(outputs, actions, rewards, lives, terminal, (terminal & lives).any(0))

    def _outputs(self, network: GatedCircuit, noise: Tensor | None) -> Tensor:
        outputs: Tensor = network(
            torch.from_numpy(self.seen * self.scale).to(network.w), noise
        ).outputs
        return outputs
