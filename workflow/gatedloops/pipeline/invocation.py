"""The changes to the settings that a command line asks for.

Snakemake reads nested values of --config as text, and keeps only the last --config. So both the
files and the command line are read again here.
"""

import argparse
import re
import sys
from collections.abc import Iterable, Sequence
from functools import reduce
from pathlib import Path
from typing import Any

from gatedloops.errors import InputError
from gatedloops.pipeline import cluster
from gatedloops.studies.design import overlay
from gatedloops.yaml_files import parse, read_settings

_TARGETS_FIRST = "Targets go before --config and --configfile"


def typed_changes(arguments: Sequence[str]) -> dict[str, Any]:
    return _read(*_typed(arguments))


def changes_of(workflow: Any) -> dict[str, Any]:
    """`workflow` is Snakemake's. The jobs that it submits are set to get the same changes."""
    if not workflow.is_main_process:
        return workflow.config
    given = workflow.config_settings
    _, typed = _typed(sys.argv[1:])
    from_profile = [entry for entry in given.config_args if entry not in typed]
    changes = _read(given.configfiles, from_profile + typed)
    cluster.prepare(workflow, changes)
    return changes


def _typed(arguments: Sequence[str]) -> tuple[list[Path], list[str]]:
    parser = argparse.ArgumentParser(add_help=False, exit_on_error=False)
    parser.add_argument("--config", "-C", nargs="*", action="extend", default=[])
    parser.add_argument("--configfile", "--configfiles", nargs="*", action="append", type=Path)
    given, _ = parser.parse_known_args(arguments)
    files, *more = given.configfile or [[]]
    if more:
        raise InputError("--configfile is given twice; list all the files after the first")
    return files, given.config


def _read(files: Iterable[Path], entries: Iterable[str]) -> dict[str, Any]:
    """Later changes overrule earlier ones, and the command line overrules the files."""
    return reduce(overlay, [*map(_file, files), *map(_entry, entries)], {})


def _file(path: Path) -> dict[str, Any]:
    if path.suffix not in (".yaml", ".yml", ".json") and not path.is_file():
        raise InputError(f"there is no settings file {path}. {_TARGETS_FIRST}")
    return read_settings(path)


def _entry(text: str) -> dict[str, Any]:
    key, equals, value = text.partition("=")
    if not equals:
        raise InputError(f"--config {text!r:.60}: expected key=value. {_TARGETS_FIRST}")
    if not re.fullmatch(r"[a-zA-Z_][\w-]*\w", key):
        raise InputError(f"--config {key!r:.60}: expected a key, as in 'ping={{seeds: 5}}'")
    return {key: parse(value, f"--config {key}")}
