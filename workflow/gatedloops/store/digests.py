"""Digests of values and of code. Code is read, never imported."""

import ast
import hashlib
import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from gatedloops.project import PACKAGE

_DEFINITIONS = (ast.Module, ast.ClassDef, ast.FunctionDef)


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
    top, *parts = module.split(".")
    stem = PACKAGE.joinpath(*parts)
    candidates = (stem / "__init__.py", stem.with_suffix(".py")) if top == PACKAGE.name else ()
    # Compared by listing, since a class `Circuit` would match circuit.py on macOS and Windows.
    return next((p for p in candidates if p in _sources()), None)


@cache
def _sources() -> frozenset[Path]:
    return frozenset(PACKAGE.rglob("*.py"))


@cache
def _read(module: str) -> tuple[str, set[str]]:
    path = source_of(module)
    if path is None:
        raise ModuleNotFoundError(f"{module} is not in {PACKAGE}")
    tree = ast.parse(path.read_bytes(), path)
    package = module if path.stem == "__init__" else module.rpartition(".")[0]
    names = {module.rpartition(".")[0]}
    for node in ast.walk(tree):
        names.update(_imports(node, package))
        if isinstance(node, _DEFINITIONS):
            node.body = [statement for statement in node.body if not _is_docstring(statement)]
    return ast.unparse(tree), {name for name in names if source_of(name)}


def _is_docstring(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


def _imports(node: ast.AST, package: str) -> Iterator[str]:
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        parts = [package.rsplit(".", node.level - 1)[0]] if node.level else []
        base = ".".join([*parts, *filter(None, [node.module])])
        yield base
        yield from (f"{base}.{alias.name}" for alias in node.names)
