"""Playing a batch of episodes with a gated circuit, whose state starts at zero in each."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from gatedloops import user_code
from gatedloops.errors import InputError
from gatedloops.models.gated.direct import Direct
from gatedloops.models.gated.network import GatedCircuit
from gatedloops.models.noise import Noise
from gatedloops.simd.jit import trusting
from gatedloops.simd.lanes import Floats
from gatedloops.tasks.control import Compiled
from gatedloops.tasks.copies import Copies
from gatedloops.tasks.trial_environment import Script, TrialEnvironment
from gatedloops.training import rollout_kernel
from gatedloops.training.advantage import Episodes
from gatedloops.training.reward import MOST_STEPS, MOST_VALUES, Environment

_LARGEST = 1e18
"""The square of a larger value overflows float32."""

_ENDING_AT_A_GOAL = ("Acrobot-v1", "MountainCar-v0", "gatedloops/MountainCar-v0")
_BLOCK = 32

_play, _play_trials = trusting(rollout_kernel.play), trusting(rollout_kernel.play_trials)


class Chance(NamedTuple):
    rng: np.random.Generator
    normal: Noise

    @classmethod
    def from_stream(cls, rng: np.random.Generator) -> "Chance":
        return cls(rng, Noise(rng))

    def noise(self, network: GatedCircuit, steps: int, count: int) -> Tensor | None:
        if not network.architecture.noise_sd:
            return None
        return self.normal.draw(steps, count, network.architecture.units)

    def gumbel(self, *shape: int) -> Floats:
        """Five times as quick as NumPy's own."""
        return -np.log(self.rng.standard_exponential(shape), dtype=np.float32)


class Player:
    """`count` copies of an environment. A network for it has `inputs`, and `actions` + 1 outputs.

    Actions do not change what a trial environment shows, so its whole trials are drawn at once.
    `seen` has the latest observations, and `shown` has them scaled. `source` pins
    a user's module.
    """

    def __init__(self, environment: Environment, count: int, source: str = "") -> None:
        self.environment, self.count, self.reports_success = environment, count, False
        self.copies = Copies(
            source or environment.id, environment.arguments, count, environment.max_steps
        )
        self.inputs, self.actions = self.copies.inputs, self.copies.actions
        if len(environment.input_scale) not in (1, self.inputs):
            raise InputError(f"input_scale needs 1 or {self.inputs} values for {environment.id}")
        self.scale = np.full(self.inputs, environment.input_scale, "f4")

    def play(self, network: GatedCircuit, chance: Chance, direct: Direct | None = None) -> Episodes:
        """Actions are drawn from the policy, by adding Gumbel noise to its logits.

        Given the network's `direct` form, that holds the tape, and autograd sees nothing.
        """
        user_code.reseed(chance.rng)
        trials, compiled = self.copies.trials, self.copies.compiled
        with np.errstate(over="ignore", invalid="ignore"):  # a network may diverge
            if trials:
                return self._whole(trials, network, direct, chance)
            if direct and compiled and compiled.limit <= self._most_steps(network):
                return self._compiled(compiled, network, direct, chance)
            return self._stepwise(network, direct, chance)

    def require_success(self, first: Episodes) -> None:
        """Termination stands in for a report of success only where it tells episodes apart."""
        known = self.copies.trials or self.copies.id in _ENDING_AT_A_GOAL
        if not (known or self.reports_success or 0 < first.succeeded.mean() < 1):
            raise InputError(
                f'{self.environment.id} reports no success: put "is_success" in the info of an '
                "episode's last step, or set goal.measure to return, or to termination if ending "
                "before the time limit is success"
            )

    def _whole(
        self, trials: TrialEnvironment, network: GatedCircuit, direct: Direct | None, chance: Chance
    ) -> Episodes:
        script = trials.script(self.count, chance.rng)
        self.seen, shape = script.inputs, script.inputs.shape[:2]
        noise, gumbel = chance.noise(network, *shape), chance.gumbel(*shape, self.actions)
        if direct:
            outputs, actions = self._until_all_end(direct, noise, gumbel)
        else:
            outputs = self._outputs(network, None, noise)
            actions = (outputs[..., :-1].detach().cpu().numpy() + gumbel).argmax(2)
        rewards, ends, correct = trials.outcome(script, np.arange(len(actions))[:, None], actions)
        live = ends.cumsum(0) == ends
        return Episodes(outputs, actions, rewards, live, ends, (correct & live).any(0))

    def _until_all_end(
        self, direct: Direct, noise: Tensor | None, gumbel: Floats
    ) -> tuple[Tensor, np.ndarray]:
        """The outputs and actions in trials that have been `seen` in advance."""
        shape, self.shown = gumbel.shape[:2], np.ascontiguousarray(self.seen * self.scale, "f4")
        outputs, actions = np.empty((*shape, self.actions + 1), "f4"), np.empty(shape, np.int64)
        given = (direct.start(*shape), self.shown, _as_array(noise, shape[0]), gumbel, self._ending)
        steps = _play_trials(*given, outputs, actions, np.zeros(self.count, bool))
        return torch.from_numpy(outputs[:steps]), actions[:steps]

    @cached_property
    def _ending(self) -> np.ndarray:
        """Whether each (step, action) ends a trial, which nothing else in it decides."""
        trials = self.copies.trials
        assert trials
        steps, actions = np.indices((trials.task.steps, self.actions))
        blank = Script(self.seen, np.zeros(1, np.int64), np.zeros(1))
        return np.ascontiguousarray(trials.outcome(blank, steps, actions)[1])

    def _stepwise(self, network: GatedCircuit, direct: Direct | None, chance: Chance) -> Episodes:
        """Whatever a copy does after its episode has ended, its reset included, is not live."""
        steps: list[tuple[np.ndarray, ...]] = []
        respond, noises = network.stepper(self.count), []
        observation = self.copies.reset(int(chance.rng.integers(2**62)))
        live, reported = np.ones(self.count, bool), np.zeros(self.count, bool)
        most = self._most_steps(network)
        while np.count_nonzero(live):
            if len(steps) >= most:
                raise InputError(
                    f"An episode of {self.environment.id} has run for {most:,} steps, the most "
                    "that a batch can hold; lower arguments.max_episode_steps or the batch_size"
                )
            if not (place := len(steps) % _BLOCK):
                noises.append(noise := chance.noise(network, _BLOCK + 1, self.count))
                offsets = network.offsets(noise if noise is None else noise.to(network.w), _BLOCK)
                gumbel = chance.gumbel(_BLOCK, self.count, self.actions)
            logits = respond(observation * self.scale, offsets[place])[:, :-1]
            action = (logits + gumbel[place]).argmax(1)
            following, reward, terminated, over, success = self.copies.step(action)
            if success is not None:
                self.reports_success = True
                reported |= success & over & live
            steps.append((observation, action, reward, live, terminated))
            observation, live = following, live > over
        steps.append((observation, action, reward, live, terminated))
        self.seen, actions, rewards, lives, terminal = map(np.array, zip(*steps, strict=True))
        self._require_finite("an observation", self.seen, self.scale.max())
        self._require_finite("a reward", rewards, self.environment.reward_scale)
        if noise is not None:
            noise = torch.cat([*(n[:_BLOCK] for n in noises), noise[_BLOCK:]])[: len(steps)]  # type: ignore[index]
        outputs = self._outputs(network, direct, noise)
        succeeded = reported if self.reports_success else (terminal & lives).any(0)
        return Episodes(outputs, actions, rewards, lives, terminal, succeeded)

    def _compiled(
        self, vector: Compiled, network: GatedCircuit, direct: Direct, chance: Chance
    ) -> Episodes:
        """`_stepwise` in a kernel, with the same draws and no need to replay the episodes."""
        vector.reset(seed=int(chance.rng.integers(2**62)))
        shape = (vector.limit + 1, self.count)
        record = rollout_kernel.blank(*shape, self.inputs, self.actions + 1)
        run, first, steps = direct.start(*shape), 0, 0
        while not steps:
            if not first or record.live[first].any():
                noise = _as_array(chance.noise(network, _BLOCK + 1, self.count), _BLOCK + 1)
                gumbel = chance.gumbel(_BLOCK, self.count, self.actions)
            else:
                noise = noise[_BLOCK:]
            steps = _play(run, vector.kind, vector.state, self.scale, record, first, noise, gumbel)
            first += _BLOCK
        played = rollout_kernel.Record._make(part[:steps] for part in record)
        self.seen, self.shown, outputs, actions, rewards, live, terminal = played
        self._require_finite("an observation", self.seen, max(self.environment.input_scale))
        self._require_finite("a reward", rewards, self.environment.reward_scale)
        return Episodes(
            torch.from_numpy(outputs), actions, rewards, live, terminal, terminal.any(0)
        )

    def _most_steps(self, network: GatedCircuit) -> int:
        return min(
            MOST_STEPS, MOST_VALUES // (self.count * max(self.inputs, network.architecture.units))
        )

    def _require_finite(self, what: str, values: np.ndarray, scale: float) -> None:
        if not (usable := np.abs(values) < _LARGEST / float(scale)).all():
            raise InputError(
                f"{self.environment.id} gave {what} of {values[~usable][0]:g}; values must be "
                f"finite, and below {_LARGEST:g} once scaled"
            )

    def _outputs(
        self, network: GatedCircuit, direct: Direct | None, noise: Tensor | None
    ) -> Tensor:
        scaled = self.seen * self.scale
        if direct:
            self.shown = np.ascontiguousarray(scaled, np.float32)
            given = None if noise is None else noise.numpy()
            return torch.from_numpy(direct.forward(self.shown, given))
        noise = None if noise is None else noise.to(network.w)
        outputs: Tensor = network(torch.from_numpy(scaled).to(network.w), noise).outputs
        return outputs


def _as_array(noise: Tensor | None, steps: int) -> Floats:
    return np.empty((steps, 0, 0), np.float32) if noise is None else noise.numpy()
