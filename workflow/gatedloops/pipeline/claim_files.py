"""The claims that ship with the project, from the `claims.yaml` of each study and of the article.

A file is a list of groups. A group's keys apply to all of its `claims`, under their own. A claim
with `each` is a family: one claim for every combination of the values that it lists, which stand in
for `$name` in the claim's name and keys. A group of `positive_controls` is written in the same way.
"""

import itertools
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from string import Template
from typing import Any

from gatedloops.errors import InputError
from gatedloops.project import PACKAGE
from gatedloops.studies.design import overlay
from gatedloops.yaml_files import read_yaml

_NOUNS = {"claims": "claim", "positive_controls": "positive control"}


@cache
def shipped_claims() -> dict[str, Any]:
    """By name, in the order of the ledger: the paper's figures, its extended data, and the rest."""
    claims = _shipped()["claims"]

    def place(name: str) -> tuple[int, str]:
        figure = claims[name]["figure"]
        part = {"fig": 0, "ed": 1}.get(figure.rstrip("0123456789"))
        return (2, "") if part is None else (part, figure)

    return {name: claims[name] for name in sorted(claims, key=place)}


def shipped_controls() -> dict[str, Any]:
    return _shipped()["positive_controls"]


@cache
def _shipped() -> dict[str, dict[str, Any]]:
    studies = sorted(PACKAGE.glob("studies/*/claims.yaml"))
    return read_claims([*studies, PACKAGE / "article/claims.yaml"])


def read_claims(paths: list[Path]) -> dict[str, dict[str, Any]]:
    """The `claims` and the `positive_controls`, each by name."""
    read: dict[str, dict[str, Any]] = {kind: {} for kind in _NOUNS}
    for path in paths:
        groups: Any = read_yaml(path)
        try:
            found = [member for group in groups for member in _members(**group)]
        except (KeyError, TypeError, ValueError) as error:
            raise InputError(f"{path} is not a list of groups of claims: {error!r}") from error
        for kind, name, member in found:
            if read[kind].setdefault(name, member) is not member:
                raise InputError(f"{path}: there is already a {_NOUNS[kind]} called {name}")
    return read


def _members(**shared: Any) -> Iterator[tuple[str, str, dict[str, Any]]]:
    kind = "positive_controls" if "positive_controls" in shared else "claims"
    for own in shared.pop(kind):
        claim = overlay(shared, own)
        for values in _combinations(claim.pop("each", {})):
            member = _filled(claim, values)
            yield kind, member.pop("name"), member


def _combinations(each: dict[str, list[Any]]) -> Iterator[dict[str, Any]]:
    """A key such as "task, title" names the items of each of its values."""
    for chosen in itertools.product(*each.values()):
        values: dict[str, Any] = {}
        for names, value in zip(each, chosen, strict=True):
            items = value if "," in names else [value]
            values |= zip(map(str.strip, names.split(",")), items, strict=True)
        yield values


def _filled(value: Any, values: dict[str, Any]) -> Any:
    """A value that is only `$name` keeps its type."""
    if isinstance(value, dict):
        return {key: _filled(item, values) for key, item in value.items()}
    if isinstance(value, list):
        return [_filled(item, values) for item in value]
    if not isinstance(value, str) or "$" not in value:
        return value
    return values[value[1:]] if value[1:] in values else Template(value).substitute(values)
