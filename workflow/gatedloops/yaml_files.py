"""Reading YAML, so that a value means the same in every file and on the command line."""

import re
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from gatedloops.errors import InputError

MOST_BYTES, DEEPEST = 1_000_000, 32
_TAG = "tag:yaml.org,2002:"
_PLAIN = [
    ("bool", r"[Tt]rue|TRUE|[Ff]alse|FALSE|[Yy]es|YES|[Nn]o|NO|[Oo]n|ON|[Oo]ff|OFF"),
    ("null", r"~|[Nn]ull|NULL|None|"),
    ("int", r"[-+]?(0|[1-9][0-9_]*)"),
    ("float", r"[-+]?([0-9][0-9_]*\.[0-9_]*|\.[0-9]+)([eE][-+]?[0-9]+)?"),
    ("float", r"[-+]?([0-9]+[eE][-+]?[0-9]+|\.(inf|Inf|INF|nan|NaN|NAN))"),
    ("merge", r"<<"),
]
"""Unlike in YAML 1.1, 5e-4 is a number and None is null, while 010, 1:30 and dates are text."""
_RESOLVERS: Any = {None: [(_TAG + kind, re.compile(rf"({pattern})\Z")) for kind, pattern in _PLAIN]}
_TAGS = {_TAG + kind for kind in ("bool", "null", "int", "float", "merge", "str", "seq", "map")}


class _Quick(yaml.CSafeLoader):
    yaml_implicit_resolvers = _RESOLVERS


class _Careful(yaml.SafeLoader):
    """For users' text: the C parser crashes on deep nesting, and takes more tabs than Snakemake."""

    yaml_implicit_resolvers = _RESOLVERS


@cache
def read_yaml(path: Path) -> dict[str, Any]:
    """A file that ships with the project. Callers share the result, and must not change it."""
    return _parse(path.read_bytes(), str(path), _Quick) or {}


def read_settings(path: Path) -> dict[str, Any]:
    """A user's file."""
    if not path.is_file():
        raise InputError(f"there is no settings file {path}")
    if path.stat().st_size > MOST_BYTES:
        raise InputError(f"{path} is larger than {MOST_BYTES:,} bytes, the limit for settings")
    try:
        values = parse(path.read_text(encoding="utf-8"), str(path))
    except UnicodeDecodeError:
        raise InputError(f"{path} must be saved as UTF-8") from None
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}") from None
    if not isinstance(values, dict):
        found = "no settings" if values is None else "a list or a lone value"
        raise InputError(f"{path} holds {found}; expected lines such as `scale: paper`")
    return values


def parse(text: str, place: str) -> Any:
    """A user's text. `place` names it in messages."""
    return _parse(text, place, _Careful)


def _parse(text: str | bytes, place: str, kind: type[_Quick | _Careful]) -> Any:
    try:
        loader = kind(text)
        if (root := loader.get_single_node()) is None:
            return None
        _check(root, place)
        return loader.construct_document(root)
    except yaml.MarkedYAMLError as error:
        reason = ", ".join(filter(None, [error.context, error.problem]))
        reason = "YAML takes spaces, not tabs" if r"'\t'" in reason else reason
        raise InputError(f"{_at(place, error.problem_mark)}: {reason}") from None
    except RecursionError:
        raise InputError(f"{place} is nested more than {DEEPEST} deep") from None
    except InputError:
        raise
    except (yaml.YAMLError, ValueError, KeyError) as error:
        raise InputError(f"{place} is not valid YAML: {str(error).splitlines()[0]}") from None


def _check(root: yaml.Node, place: str) -> None:
    """Follow every alias, within limits. Make keys text, and refuse one that would hide another."""
    waiting, size = [(root, 0)], 0
    while waiting:
        node, depth = waiting.pop()
        size += 1 + len(node.value)
        if size > MOST_BYTES:
            raise InputError(f"{place} is larger than {MOST_BYTES:,} bytes, with its aliases")
        if depth > DEEPEST:
            raise InputError(f"{place} is nested more than {DEEPEST} deep")
        if node.tag not in _TAGS:
            raise InputError(f"{_at(place, node.start_mark)}: settings cannot hold a {node.tag}")
        if isinstance(node, yaml.SequenceNode):
            waiting += [(item, depth + 1) for item in node.value]
        elif isinstance(node, yaml.MappingNode):
            seen = set()
            for key, value in node.value:
                if not isinstance(key, yaml.ScalarNode):
                    raise InputError(f"{_at(place, key.start_mark)}: a key must be text")
                if key.value in seen:
                    raise InputError(f"{_at(place, key.start_mark)}: {key.value} is given twice")
                seen.add(key.value)
                key.tag = key.tag if key.tag == f"{_TAG}merge" else f"{_TAG}str"
                waiting += [(key, depth), (value, depth + 1)]


def _at(place: str, mark: Any) -> str:
    return f"{place}, line {mark.line + 1}"
