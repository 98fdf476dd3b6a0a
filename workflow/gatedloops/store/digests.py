"""Digests of values and of code. Code is read, never imported."""

import ast
import hashlib
import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from gatedloops.project import PACKAGE
from gatedloops.syntax import Imports, syntax_digest


def digest(value: Any) -> str:
    """Of plain values. The order of a mapping's keys does not count."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


@cache
def code_digest(*modules: str) -> str:
    """Of these modules and all that they import from this package, less comments and docstrings."""
    found: dict[str, str] = {}
    waiting = set(modules)
    while waiting:
        name = waiting.pop()
        found[name], imported = _read(name)
        waiting |= imported - found.keys()
    return digest(found)


def source_of(module: str) -> Path | None:
    """The file of one of this package's modules."""
    return _sources().get(module)


@cache
def _sources() -> dict[str, Path]:
    """From a listing, since a class `Circuit` would match circuit.py on macOS."""
    found = {}
    for path in PACKAGE.rglob("*.py"):
        name = ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts)
        found[name.removesuffix(".__init__")] = path
    return found


@cache
def _read(module: str) -> tuple[str, set[str]]:
    path = source_of(module)
    if path is None:
        raise ModuleNotFoundError(f"{module} is not in {PACKAGE}")
    imports: Imports = []
    own = syntax_digest(ast.parse(path.read_bytes(), path), imports)
    package = module if path.stem == "__init__" else module.rpartition(".")[0]
    names = {module.rpartition(".")[0], *(n for node in imports for n in _imports(node, package))}
    return own, set(filter(source_of, names))


def _imports(node: ast.Import | ast.ImportFrom, package: str) -> Iterator[str]:
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    else:
        parts = [package.rsplit(".", node.level - 1)[0]] if node.level else []
        base = ".".join([*parts, *filter(None, [node.module])])
        yield base
        yield from (f"{base}.{alias.name}" for alias in node.names)
