"""Actor-critic wholly in JAX, in the manner of rejax: one compiled call makes many updates, with
their random draws, environment steps, gradients and Adam.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
from jax import Array, lax

from benchmarks import adam_jax
from benchmarks.environments_jax import CONTROLS, Control, mante_script, trial_outcome
from gatedloops.studies.reinforcement.settings import Agent
from gatedloops.tasks.protocol import CognitiveTask, Payoff

_LENGTHS = (16, 24, 32, 48, 64, 96, 128, 160)
"""Shapes are fixed, so short episodes are replayed at the first of these that holds them."""


class Played(NamedTuple):
    """Shaped (step, episode), as in `advantage.Episodes`. Trials have a `script` and `noise`."""

    seen: Array
    actions: Array
    rewards: Array
    live: Array
    terminal: Array
    noise: Any = None
    script: Any = None


Objective = Callable[[Any, Array], tuple[Array, tuple[Array, Played]]]
"""From the parameters and a key to the loss, and beside it the loss again and the episodes."""


def forms(agent: Agent) -> list[Objective]:
    """Ways to compute the same update. Which is quicker depends on the length of the episodes."""
    if control := CONTROLS.get(agent.environment.id):
        return [partial(form, agent, control) for form in (_to_the_limit, _to_the_last_ending)]
    return [partial(_whole_trials, agent)]


def learner(objective: Objective, agent: Agent, updates: int) -> Callable[[Any, Array], Any]:
    """From the parameters and a key to the trained parameters and the live steps."""
    update = adam_jax.updater(objective, agent.optimiser)

    def step(state: Any, given: tuple[Array, Array]) -> Any:
        state, (_, played) = update(state, given[0], given[1:])
        return state, played.live.sum()

    @jax.jit
    def learn(p: Any, key: Array) -> Any:
        zeros = jax.tree.map(jnp.zeros_like, p)
        given = jnp.arange(1, updates + 1), jax.random.split(key, updates)
        state, steps = lax.scan(step, (p, zeros, zeros), given)
        return state[0], steps.sum()

    return learn


def _recurrence(agent: Agent, p: Any) -> Callable[[Array, Array], tuple[Array, Array]]:
    """From the state and a step's drive to the next state and its rates."""
    design, (w, a, b) = agent.architecture, (p[name].T for name in "wab")
    phi = getattr(jax.nn, design.activation)

    def step(before: Any, drive: Array) -> Any:
        x, r = before
        h = jax.nn.sigmoid(phi(r @ a) @ b)
        x += design.alpha * (h * ((h * r) @ w) + drive - x)
        return (x, r := phi(x)), r

    return step


def _at_rest(agent: Agent) -> Any:
    return (jnp.zeros((agent.optimiser.batch_size, agent.architecture.units)),) * 2


def _drive(agent: Agent, p: Any, seen: Array) -> Array:
    return (seen * jnp.array(agent.environment.input_scale)) @ p["w_in"].T + p["bias"]


def _read(p: Any, rates: Array) -> Array:
    return rates @ p["w_out"].T + p["output_bias"]


def _outputs(agent: Agent, p: Any, drives: Array) -> Array:
    return _read(p, lax.scan(_recurrence(agent, p), _at_rest(agent), drives)[1])


def _loss(agent: Agent, outputs: Array, played: Played) -> Array:
    objective, policy, value = (
        agent.objective,
        jax.nn.log_softmax(outputs[..., :-1]),
        outputs[..., -1],
    )
    following = jnp.where(played.terminal, 0, jnp.roll(value, -1, 0))
    errors = (
        played.rewards * agent.environment.reward_scale + objective.discount * following - value
    )
    errors = lax.stop_gradient(jnp.where(played.live, errors, 0))
    if decay := objective.discount * objective.trace_decay:
        errors = lax.scan(
            lambda later, error: (error + decay * later,) * 2, errors[0] * 0, errors, reverse=True
        )[1]
    chosen = (policy * jax.nn.one_hot(played.actions, policy.shape[2])).sum(2)
    terms = objective.critic_weight * (errors + lax.stop_gradient(value) - value) ** 2
    terms += objective.entropy_weight * (jnp.exp(policy) * policy).sum(2) - errors * chosen
    return jnp.where(played.live, terms, 0).sum() / agent.optimiser.batch_size


def _whole_trials(agent: Agent, p: Any, key: Array) -> Any:
    """Actions do not change what a trial shows, so the environment stays out of the recurrence."""
    given, design, keys = agent.environment.arguments, agent.architecture, jax.random.split(key, 3)
    task, payoff = CognitiveTask(**given["task"]), Payoff(**given["payoff"])
    seen, choices, lots = script = mante_script(task, keys[0], agent.optimiser.batch_size)
    noise = jax.random.normal(keys[1], (*seen.shape[:2], design.units))
    drives = _drive(agent, p, seen) + design.noise_sd * (2 / design.alpha) ** 0.5 * noise
    outputs = _outputs(agent, p, drives)
    actions = jax.random.categorical(keys[2], outputs[..., :-1])
    rewards, ends = trial_outcome(task, payoff, choices, lots, actions)
    played = Played(seen, actions, rewards, ends.cumsum(0) == ends, ends, noise, script)
    return (loss := _loss(agent, outputs, played)), (loss, played)


def _actor(agent: Agent, control: Control, p: Any, key: Array) -> tuple[Any, Any]:
    """A function that plays a step under given Gumbel noise, and what it starts from."""
    recur, count = _recurrence(agent, p), agent.optimiser.batch_size

    def act(before: Any, given: tuple[Array, Array]) -> Any:
        (activity, seen, live), (step, gumbel) = before, given
        activity, rates = recur(activity, _drive(agent, p, seen))
        outputs = _read(p, rates)
        actions = (outputs[:, :-1] + gumbel).argmax(1)
        following, rewards, ended = control.step(seen, actions)
        after = activity, jnp.where(live[:, None], following, seen)
        going = live & ~ended & (step + 1 < control.limit)
        return (*after, going), (outputs, Played(seen, actions, rewards, live, ended))

    return act, (_at_rest(agent), control.reset(key, count), jnp.ones(count, bool))


def _to_the_limit(agent: Agent, control: Control, p: Any, key: Array) -> Any:
    """One scan over all steps, with the environment inside it, is differentiated as it stands."""
    keys, steps = jax.random.split(key), control.limit + 1
    act, start = _actor(agent, control, p, keys[0])
    gumbel = jax.random.gumbel(keys[1], (steps, agent.optimiser.batch_size, 3))
    _, (outputs, played) = lax.scan(act, start, (jnp.arange(steps), gumbel))
    return (loss := _loss(agent, outputs, played)), (loss, played)


def _to_the_last_ending(agent: Agent, control: Control, p: Any, key: Array) -> Any:
    """A while loop, which has no gradient, plays until all episodes end. They are then replayed."""
    keys, steps = jax.random.split(key), control.limit + 1
    act, start = _actor(agent, control, lax.stop_gradient(p), keys[0])
    gumbel = jax.random.gumbel(keys[1], (steps, agent.optimiser.batch_size, 3))

    def play(before: Any) -> Any:
        step, _, state, played = before
        state, (_, now) = act(state, (step, gumbel[step]))
        return (
            step + 1,
            now.live.any(),
            state,
            jax.tree.map(lambda a, b: a.at[step].set(b), played, now),
        )

    def replay(length: int, p: Any) -> Any:
        part = jax.tree.map(lambda values: values[:length], played)
        return jax.value_and_grad(
            lambda p: _loss(agent, _outputs(agent, p, _drive(agent, p, part.seen)), part)
        )(p)

    one = jax.eval_shape(act, start, (0, gumbel[0]))[1][1]
    empty = jax.tree.map(lambda like: jnp.zeros((steps, *like.shape), like.dtype), one)
    used, _, _, played = lax.while_loop(lambda before: before[1], play, (0, True, start, empty))
    # Each branch takes its own gradient, or it would fill in the tapes of all the others.
    branches = [partial(replay, length) for length in (*_LENGTHS, steps)]
    loss, by = lax.switch((jnp.array(_LENGTHS) < used).sum(), branches, lax.stop_gradient(p))
    return sum(jnp.vdot(by[name], p[name]) for name in p), (loss, played)
