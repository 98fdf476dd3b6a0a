"""Digests of values and of code. Code is read, never imported."""

import ast
import hashlib
import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from gatedloops.project import PACKAGE
from gatedloops.store.parsed import remembered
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
    for folder, _, files in PACKAGE.walk():
        package = ".".join(folder.parts[len(PACKAGE.parts) - 1 :])
        for file in (file for file in files if file.endswith(".py")):
            found[f"{package}.{file[:-3]}".removesuffix(".__init__")] = folder / file
    return found


@cache
def _read(module: str) -> tuple[str, set[str]]:
    path = source_of(module)
    if path is None:
        raise ModuleNotFoundError(f"{module} is not in {PACKAGE}")
    own, imports = remembered(_parse, path)
    package = module if path.stem == "__init__" else module.rpartition(".")[0]
    names = {module.rpartition(".")[0]}
    for level, name in imports:
        parts = [package.rsplit(".", level - 1)[0]] if level else []
        names.add(".".join(filter(None, [*parts, name])))
    return own, set(filter(source_of, names))


def _parse(source: bytes, path: Path) -> tuple[str, list[tuple[int, str]]]:
    imports: Imports = []
    own = syntax_digest(ast.parse(source, path), imports)
    return own, [name for node in imports for name in _imported(node)]


def _imported(node: ast.Import | ast.ImportFrom) -> Iterator[tuple[int, str]]:
    """Whatever may be a module, after its number of leading dots."""
    if isinstance(node, ast.Import):
        yield from ((0, alias.name) for alias in node.names)
    else:
        yield node.level, node.module or ""
        for alias in node.names:
            yield node.level, ".".join(filter(None, [node.module, alias.name]))
