"""A study's runs, made in this process as a job would make them."""

import pkgutil

import pandas as pd
from pydantic import ConfigDict, validate_call
from pydantic_core import to_jsonable_python

from gatedloops.pipeline import config
from gatedloops.store.tables import write_table
from gatedloops.store.workspace import Workspace
from gatedloops.studies.design import merge


def tables_of(study, **changes):
    changed = merge(config.tiny_settings(study), changes)
    return config.study(study, "laptop", {study: changed}).tables("cpu")


def chosen(table, **labels):
    return [run for run in table.runs if labels.items() <= run.labels.items()]


def made(runs, folder):
    """The tables of each run. Runs of a joint function are made in one call."""
    spaces = []
    for run in runs:
        parents = {role: folder / role for role in run.parents}
        for role, parent in run.parents.items():
            made([parent], parents[role])
        own = {role: path / str(run.seed) for role, path in parents.items()}
        spaces.append(Workspace(run.seed, folder / str(run.seed), own, {}))
        spaces[-1].folder.mkdir(parents=True, exist_ok=True)
    convert = validate_call(config=ConfigDict(arbitrary_types_allowed=True))
    function = convert(pkgutil.resolve_name(runs[0].function))
    settings = to_jsonable_python(runs[0].settings)
    if runs[0].joint:
        results = function(spaces, **settings)
    else:
        results = [function(space, **settings) for space in spaces]
    for space, tables in zip(spaces, results, strict=True):
        for name, table in tables.items():
            write_table(table, space.folder / f"{name}.csv")
    return results


def assert_same(ours, theirs, **tolerance):
    for name, table in theirs.items():
        pd.testing.assert_frame_equal(ours[name], table, **tolerance or {"check_exact": True})
