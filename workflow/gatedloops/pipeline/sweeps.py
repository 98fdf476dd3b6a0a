"""A user's sweeps: from a grid of settings to the runs at each of its points."""

import importlib
import itertools
import json
import math
from collections.abc import Iterator, Mapping
from functools import reduce
from typing import Any, NamedTuple

from pydantic import ValidationError
from pydantic_core import to_jsonable_python

from gatedloops.errors import InputError
from gatedloops.pipeline import config
from gatedloops.pipeline.runs import Entries
from gatedloops.pipeline.sweep_settings import SweepSettings
from gatedloops.project import PACKAGE
from gatedloops.store.digests import digest
from gatedloops.studies.arms import Arm, Outcome
from gatedloops.studies.design import overlay
from gatedloops.suggestions import not_one_of

_MOST_POINTS, _MOST_RUNS = 1000, 20_000


class Point(NamedTuple):
    """`labels` has the value of each varied key."""

    labels: dict[str, Any]
    outcome: Outcome


def sweepable() -> list[str]:
    return [s for s in config.study_names() if (PACKAGE / "studies" / s / "sweep.py").exists()]


def points_of(name: str, configuration: config.Configuration, entries: Entries) -> list[Point]:
    """The last varied key changes fastest."""
    sweep = configuration.general.sweeps[name]
    try:
        points = list(_points(sweep, configuration))
        _refuse_idle_keys(points, entries)
    except InputError as error:
        cause = str(error).removeprefix("Bad settings:").strip().removeprefix(f"{sweep.study}.")
        raise InputError(f"Bad settings:\n  sweeps.{name}: {cause}") from None
    return points


def _points(sweep: SweepSettings, configuration: config.Configuration) -> Iterator[Point]:
    if sweep.study not in sweepable():
        raise InputError(f"study: {not_one_of(sweep.study, sweepable())}")
    size = math.prod(map(len, sweep.vary.values()))
    if size > _MOST_POINTS or size * sweep.seeds > _MOST_RUNS:
        raise InputError(
            f"{size:,} points × {sweep.seeds:,} seeds is past the limit of "
            f"{_MOST_POINTS:,} points and {_MOST_RUNS:,} runs"
        )
    model = importlib.import_module(f"gatedloops.studies.{sweep.study}.sweep").ARM
    for values in itertools.product(*sweep.vary.values()):
        varied = dict(zip(sweep.vary, values, strict=True))
        changes = reduce(overlay, map(_nested, [*sweep.set.items(), *varied.items()]))
        labels = {key: _label(value) for key, value in varied.items()}
        yield Point(labels, _outcome(model, sweep, changes, configuration))


def _outcome(
    model: type[Arm],
    sweep: SweepSettings,
    changes: Mapping[str, Any],
    configuration: config.Configuration,
) -> Outcome:
    known = [*model.model_fields, *model.keys, *model.base_keys]
    for key in changes:
        if key not in known:
            raise InputError(not_one_of(key, known))

    def only(keys: Any) -> dict[str, Any]:
        return {key: value for key, value in changes.items() if key in keys}

    usual = configuration.studies[sweep.study]
    seeds = sweep.model_dump(include={"seeds", "first_seed"}, exclude_none=True)
    own = {sweep.study: only(model.keys) | seeds}
    own |= {usual.builds_on: only(model.base_keys)} if usual.builds_on else {}
    settings = overlay(configuration.by_study, own)
    study = config.study(sweep.study, usual.scale, settings, configuration.general.device)
    try:
        return model(**only(model.model_fields)).outcome(study, study.device)
    except ValidationError as error:
        raise config.bad_settings(error, known=config.keys_of(sweep.study)) from None


def _nested(item: tuple[str, Any]) -> dict[str, Any]:
    """`architecture.alpha: 0.1` is `architecture: {alpha: 0.1}`."""
    key, _, rest = item[0].partition(".")
    return {key: _nested((rest, item[1])) if rest else item[1]}


def _label(value: Any) -> Any:
    plain = isinstance(value, str | int | float)
    return value if plain else json.dumps(value, ensure_ascii=False).replace('"', "")


def _refuse_idle_keys(points: list[Point], entries: Entries) -> None:
    """Arms that are the same runs would read as a finding of no difference."""

    def identity(outcome: Outcome) -> str:
        first, rest = outcome.table.runs[0], [outcome.table.settings, outcome.where]
        return digest([entries[first].name, to_jsonable_python(rest)])

    for key in points[0].labels:
        found: dict[str, set[str]] = {}
        for labels, outcome in points:
            found.setdefault(repr({**labels, key: None}), set()).add(identity(outcome))
        if len(found) < len(points) and all(len(runs) == 1 for runs in found.values()):
            raise InputError(f"varying {key} changes nothing in these runs")
