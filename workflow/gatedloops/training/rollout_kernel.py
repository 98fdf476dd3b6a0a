"""A gated circuit and its environment in one loop, with the circuit's tape kept."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gatedloops.models.gated.direct_kernel import Running, respond
from gatedloops.simd.jit import inline, kernel
from gatedloops.simd.lanes import Floats
from gatedloops.tasks.control_kernel import Doubles, move


class Record(NamedTuple):
    """Shaped (step, episode). `inputs` is what was `seen`, scaled."""

    seen: Floats
    inputs: Floats
    outputs: Floats
    actions: NDArray[np.int64]
    rewards: Doubles
    live: NDArray[np.bool_]
    terminal: NDArray[np.bool_]


def blank(steps: int, episodes: int, inputs: int, outputs: int) -> Record:
    """A record in which all episodes are live on the first step. The last is past the limit."""
    shape = (steps, episodes)
    seen, shown, given = (np.empty((*shape, n), np.float32) for n in (inputs, inputs, outputs))
    live, terminal = np.zeros((2, *shape), bool)
    record = Record(seen, shown, given, np.zeros(shape, np.int64), np.zeros(shape), live, terminal)
    record.live[0] = True
    return record


@kernel
def play(
    run: Running,
    kind: int,
    states: Doubles,
    scale: Floats,
    record: Record,
    first: int,
    noise: Floats,
    gumbel: Floats,
) -> int:
    """Play a step for each row of `gumbel`, from step `first`, whose `live` is given.

    Once a step has been taken on which no episode is live, returns the number of steps, and
    otherwise 0. An episode that is over stays in its last state.
    """
    seen, inputs, outputs, actions, rewards, live, terminal = record
    for place in range(len(gumbel)):
        step, going = first + place, False
        for copy in range(len(states)):
            for k in range(len(scale)):
                seen[step, copy, k] = states[copy, k]
                inputs[step, copy, k] = seen[step, copy, k] * scale[k]
        respond(run, step, inputs[step], noise[place], outputs[step])
        for copy in range(len(states)):
            if not live[step, copy]:
                continue
            action = _choice(outputs[step, copy], gumbel[place, copy])
            reward, ended = move(kind, states[copy], action)
            actions[step, copy], rewards[step, copy], terminal[step, copy] = action, reward, ended
            live[step + 1, copy], going = not ended and step + 2 < len(live), True
        if not going:
            return step + 1
    return 0


@kernel
def play_trials(
    run: Running,
    inputs: Floats,
    noise: Floats,
    gumbel: Floats,
    ending: NDArray[np.bool_],
    outputs: Floats,
    actions: NDArray[np.int64],
    over: NDArray[np.bool_],
) -> int:
    """Fill `outputs` and `actions` until all trials are `over`, and return the number of steps.

    `ending` says which (step, action) ends a trial.
    """
    for step in range(len(inputs)):
        respond(run, step, inputs[step], noise[step], outputs[step])
        going = False
        for trial in range(len(over)):
            actions[step, trial] = action = _choice(outputs[step, trial], gumbel[step, trial])
            over[trial] |= ending[step, action]
            going |= not over[trial]
        if not going:
            return step + 1
    return len(inputs)


@inline
def _choice(logits: Floats, gumbel: Floats) -> int:
    action, best = 0, np.float32(-np.inf)
    for k in range(len(gumbel)):
        value = logits[k] + gumbel[k]
        action, best = k if value > best else action, max(best, value)
    return action


@kernel
def summarise(
    actions: NDArray[np.int64],
    rewards: Doubles,
    live: NDArray[np.bool_],
    succeeded: NDArray[np.bool_],
    sums: Doubles,
) -> None:
    """Add each episode's return, and whether it succeeded, ended on a reward, ended on an action
    other than 0, and did both.
    """
    for episode in range(len(succeeded)):
        step, total = 0, 0.0
        while step < len(live) and live[step, episode]:
            step, total = step + 1, total + rewards[step, episode]
        rewarded, chose = rewards[step - 1, episode] > 0, actions[step - 1, episode] != 0
        for k, value in enumerate((succeeded[episode], rewarded, chose, rewarded and chose)):
            sums[k + 1] += value
        sums[0] += total
