"""A gated circuit and a compiled environment in one loop, with the circuit's tape kept."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gatedloops.models.gated.direct import Running, respond
from gatedloops.simd.jit import kernel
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
    floats = [np.empty((*shape, width), np.float32) for width in (inputs, inputs, outputs)]
    record = Record(*floats, *(np.zeros(shape, kind) for kind in (np.int64, float, bool, bool)))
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
            action, best = 0, np.float32(-np.inf)
            for k in range(gumbel.shape[2]):
                value = outputs[step, copy, k] + gumbel[place, copy, k]
                action, best = k if value > best else action, max(best, value)
            reward, ended = move(kind, states[copy], action)
            actions[step, copy], rewards[step, copy], terminal[step, copy] = action, reward, ended
            live[step + 1, copy], going = not ended and step + 2 < len(live), True
        if not going:
            return step + 1
    return 0
