"""Which of a user's files their code can import, and the digest of those. Nothing here runs them.

A module is the user's if it lies beside their file, in the working folder, or on PYTHONPATH
outside the installed packages.
"""

import ast
import hashlib
import importlib.util
import os
import re
import sys
from collections.abc import Iterable, Iterator
from functools import cache
from importlib import machinery
from pathlib import Path
from typing import NamedTuple

from gatedloops.errors import InputError
from gatedloops.project import PACKAGE
from gatedloops.syntax import syntax_digest

_FOLDER = "_users_folder"
"""The package that a lone file is run in, so that its relative imports find its neighbours."""

_MOST_FILES, _MOST_FOLDERS = 2000, 20_000
_LOADERS = (
    (machinery.ExtensionFileLoader, machinery.EXTENSION_SUFFIXES),
    (machinery.SourceFileLoader, [".py"]),
)
_DYNAMIC = re.compile(r"(importlib|pkgutil|runpy|site|sys\.path|__import__|exec|eval)(\.|$)")
_ENTRY_POINT = re.compile(r"(\w[\w.]*):[\w./-]+")


class Sources:
    """What `place`, a file or the name of a module, rests on.

    `files` has their contents, and `names` the top-level modules among them. Code that is `dynamic`
    can import in ways that reading cannot follow, so it rests on every .py file of its folder. An
    `installed` module rests on its own file alone.
    """

    def __init__(self, place: str) -> None:
        self.files: dict[Path, bytes] = {}
        self.folders, self.installed, self.dynamic = _import_path(), False, False
        self.names: set[str] = set()
        self._given: dict[str, machinery.ModuleSpec] = {}
        is_file = place.endswith(".py") or Path(place).is_file() or os.sep in place
        self.module = self._from_file(place) if is_file else self._from_module(place)
        self.entry = Path(list(self._specs(self.module))[-1].origin or "")
        if self.installed:
            self.files[self.entry] = self.entry.read_bytes()
            return
        self.names = self._follow([self.module])
        if fault := _read(self.files[self.entry]).fault if self.entry.suffix == ".py" else "":
            raise InputError(f"{shown(self.entry)}, {fault}")
        if self.dynamic:
            for path in _every_file(self.folders[0], Path.cwd()):
                self._follow(self._add(path, ""))

    @property
    def digest(self) -> str:
        """Comments, formatting, Python's version and the folder's own place do not count."""
        parts = []
        for path, source in self.files.items():
            folder = next((f for f in self.folders if path.is_relative_to(f)), path.parent)
            parts.append((path.relative_to(folder).as_posix(), _read(source).digest))
        return _hash(ascii(sorted(parts)).encode())

    def find(self, name: str, folders: Iterable[str | Path]) -> machinery.ModuleSpec | None:
        """As Python would, but from the folders' present listings."""
        if name in self._given:
            return self._given[name]
        if name == PACKAGE.name or name in sys.builtin_module_names:
            return None
        namespace = machinery.ModuleSpec(name, None, is_package=True)
        namespace.submodule_search_locations = parts = list[str]()
        for folder in folders:
            if spec := machinery.FileFinder(str(folder), *_LOADERS).find_spec(name):
                if spec.origin:
                    return spec
                parts += spec.submodule_search_locations or []
        return namespace if parts else None

    def _from_file(self, place: str) -> str:
        if not (path := Path(place).expanduser().resolve()).is_file():
            raise InputError(f"there is no file {place}")
        packages, root = list[str](), path.parent
        while (root / "__init__.py").is_file() and root.name.isidentifier():
            packages, root = [root.name, *packages], root.parent
        self.folders = list(dict.fromkeys([root, path.parent, *self.folders]))
        if not packages:
            self._given[_FOLDER] = machinery.ModuleSpec(_FOLDER, None, is_package=True)
            self._given[_FOLDER].submodule_search_locations = [str(root)]
        elif path.stem == "__init__":
            return ".".join(packages)
        name = ".".join([*(packages or [_FOLDER]), path.stem.replace(".", "_")])
        self._given[name] = machinery.ModuleSpec(name, None, origin=str(path))
        self._given[name].has_location = True
        return name

    def _from_module(self, name: str) -> str:
        def found() -> bool:
            return any(spec.name == name and spec.origin for spec in self._specs(name))

        top = name.partition(".")[0]
        if not found() and top.isidentifier() and (spec := importlib.util.find_spec(top)):
            places = spec.submodule_search_locations or [spec.origin or ""]
            self.folders = [Path(place).parent for place in places] + self.folders
            self.installed = top == PACKAGE.name or is_installed(self.folders[0])
            if top == PACKAGE.name:
                self._given[top] = spec
        if not found():
            raise InputError(
                f"there is no module {name} in this folder, on PYTHONPATH or installed"
            )
        return name

    def _specs(self, name: str) -> Iterator[machinery.ModuleSpec]:
        """Of the packages that hold a module, and then of the module, as far as they exist."""
        parts = name.split(".")
        folders: Iterable[str | Path] = self.folders
        for count in range(1, len(parts) + 1):
            if parts[count - 1] == "*":
                for path in sorted(p for folder in folders for p in Path(folder).glob("[!._]*")):
                    yield from self._specs(".".join([*parts[:-1], path.stem]))
            if not all(parts) or not (spec := self.find(".".join(parts[:count]), folders)):
                return
            yield spec
            folders = spec.submodule_search_locations or []

    def _follow(self, names: Iterable[str]) -> set[str]:
        """Add these modules and all that they import. Returns the top-level names that it found."""
        waiting, seen, tops = list(names), set(), set()
        while waiting:
            if (name := waiting.pop()) not in seen:
                seen.add(name)
                for spec in filter(lambda spec: spec.origin, self._specs(name)):
                    tops.add(name.partition(".")[0])
                    waiting += self._add(Path(spec.origin or ""), spec.parent or "")
        return tops

    def _add(self, path: Path, package: str) -> list[str]:
        """Returns what the file imports."""
        if path not in self.files:
            self.files[path] = path.read_bytes()
        code = _read(self.files[path])
        self.dynamic |= code.dynamic
        parts = package.split(".")
        return [
            ".".join([*parts[: len(parts) + 1 - level], name]) if level else name
            for level, name in code.imports
            if level <= len(parts)
        ]


def is_installed(folder: Path) -> bool:
    """Whether it holds libraries, and not a user's work."""
    standard = Path(os.__file__).parent
    if folder.is_relative_to(standard) or {"site-packages", "dist-packages"} & set(folder.parts):
        return True
    return folder != Path.cwd() and any(folder.glob("*.dist-info"))


def shown(path: str | Path) -> str:
    here = Path.cwd()
    return str(Path(path).relative_to(here) if Path(path).is_relative_to(here) else path)


def _import_path() -> list[Path]:
    """With any part of the working folder that an editable install has put on Python's path."""
    here = Path.cwd()
    listed = [Path(p).resolve() for p in os.getenv("PYTHONPATH", "").split(os.pathsep) if p]
    listed += [Path(p) for p in sys.path if p.startswith(f"{here}{os.sep}")]
    return [here, *(folder for folder in dict.fromkeys(listed) if not is_installed(folder))]


def _every_file(*tops: Path) -> Iterator[Path]:
    def is_theirs(folder: Path) -> bool:
        if folder.name.startswith(".") or folder in (PACKAGE, Path.cwd() / "results"):
            return False
        marks = ("pyvenv.cfg", "conda-meta")
        return not (any(os.path.lexists(folder / m) for m in marks) or is_installed(folder))

    for top in dict.fromkeys(tops):
        count = 0
        for number, (folder, inner, names) in enumerate(os.walk(top, followlinks=True)):
            inner[:] = [name for name in inner if is_theirs(Path(folder, name))]
            paths = [Path(folder, n) for n in names if n.endswith(".py") and n[0] != "."]
            if (count := count + len(paths)) > _MOST_FILES or number > _MOST_FOLDERS:
                raise InputError(
                    f"code that uses importlib, exec or sys.path rests on every .py file in {top}, "
                    f"which has over {_MOST_FILES:,} of them or {_MOST_FOLDERS:,} folders; "
                    "use plain imports, or work in a smaller folder"
                )
            yield from filter(Path.is_file, paths)


class _Code(NamedTuple):
    """`imports` has each name with the number of dots before it."""

    digest: str
    imports: tuple[tuple[int, str], ...] = ()
    dynamic: bool = False
    fault: str = ""


@cache
def _read(source: bytes) -> _Code:
    """What cannot be parsed counts byte for byte."""
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError) as error:
        line, reason = getattr(error, "lineno", None) or 1, getattr(error, "msg", error)
        return _Code(_hash(source), fault=f"line {line}: SyntaxError: {reason}")
    imports, used = list[tuple[int, str]](), set[str]()
    for node in ast.walk(tree):
        match node:
            case ast.Import():
                imports += [(0, alias.name) for alias in node.names]
                used |= {"sys.path" for a in node.names if a.name == "sys" and a.asname}
            case ast.ImportFrom():
                base = f"{node.module}." if node.module else ""
                imports += [(node.level, base + alias.name) for alias in node.names]
            case ast.Constant(value=str(text)) if found := _ENTRY_POINT.fullmatch(text):
                imports.append((0, found[1]))  # as Gymnasium's entry points are written
            case ast.Attribute(value=ast.Name(id="sys") | ast.Attribute(attr="sys"), attr="path"):
                used.add("sys.path")
            case ast.Name(id="__import__" | "exec" | "eval"):
                used.add(node.id)
    used |= {name for level, name in imports if not level}
    return _Code(syntax_digest(tree), tuple(imports), any(map(_DYNAMIC.match, used)))


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]
