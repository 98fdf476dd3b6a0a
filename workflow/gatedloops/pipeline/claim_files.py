"""The claims that ship with the project, from the `claims.yaml` of each study and of the article.

A file is a list of groups. A group's keys apply to all of its `claims`, under their own. A claim
with `each` is a family: one claim for every combination of the values that it lists, which stand in
for `$name` in the claim's name and keys.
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


@cache
def shipped_claims() -> dict[str, Any]:
    """By name, in the order of the ledger: the paper's figures, its extended data, and the rest."""
    paths = [*sorted(PACKAGE.glob("studies/*/claims.yaml")), PACKAGE / "article/claims.yaml"]
    claims = read_claims(paths)

    def place(name: str) -> tuple[int, str]:
        figure = claims[name]["figure"]
        part = {"fig": 0, "ed": 1}.get(figure.rstrip("0123456789"))
        return (2, "") if part is None else (part, figure)

    return {name: claims[name] for name in sorted(claims, key=place)}


def read_claims(paths: list[Path]) -> dict[str, Any]:
    claims: dict[str, Any] = {}
    for path in paths:
        groups: Any = read_yaml(path)
        try:
            found = [claim for group in groups for claim in _members(**group)]
        except (KeyError, TypeError, ValueError) as error:
            raise InputError(f"{path} is not a list of groups of claims: {error!r}") from error
        for name, claim in found:
            if claims.setdefault(name, claim) is not claim:
                raise InputError(f"{path}: there is already a claim called {name}")
    return claims


def _members(claims: list[dict[str, Any]], **shared: Any) -> Iterator[tuple[str, dict[str, Any]]]:
    for own in claims:
        claim = overlay(shared, own)
        for values in _combinations(claim.pop("each", {})):
            member = _filled(claim, values)
            yield member.pop("name"), member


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
    if not isinstance(value, str) or "$" not in value:
        return value
    return values[value[1:]] if value[1:] in values else Template(value).substitute(values)
