"""Running a user's code, which settings name as `<file>.py:<name>` or `<module>:<name>`."""

import importlib
import os
import random
import re
import sys
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from importlib import machinery
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, ClassVar

import numpy as np

from gatedloops.errors import InputError
from gatedloops.randomness import stream
from gatedloops.user_files import Sources, is_installed, shown

_PIN = re.compile(r"(.*:[^:]*)@([0-9a-f]{16})", re.DOTALL)


def is_users(name: str) -> bool:
    return ":" in name


def digest_of(name: str) -> str:
    """Of their file and all that it imports from their folder. Empty for a built-in name."""
    return Sources(_place(name)).digest if is_users(name) else ""


def pinned(name: str) -> str:
    """`<name>@<digest>`: how a run's settings name a user's code, so that an edit retrains."""
    return f"{name}@{digest_of(name)}" if is_users(name) and not _PIN.fullmatch(name) else name


def unpinned(name: str) -> str:
    return found[1] if (found := _PIN.fullmatch(name)) else name


def with_pin(values: Any, key: str, pin_key: str) -> Any:
    """Settings in which `pin_key` pins the code named by `key`, or is empty for a built-in."""
    if not isinstance(values, dict) or not isinstance(name := values.get(key), str):
        return values
    pin = str(values.get(pin_key))
    return values | {pin_key: pinned(pin if unpinned(pin) == name else name) * is_users(name)}


class Copy:
    """A user's modules, run afresh from the very bytes that were digested.

    Python sees them only inside `with copy.active()`, so two copies never share a module, even
    one that is imported inside a function. No bytecode is read or written.
    """

    _current: ClassVar["Copy | None"] = None
    _ever_run: ClassVar[set[str]] = set()

    def __init__(self, name: str) -> None:
        self.sources = Sources(place := _place(name))
        if (pin := _PIN.fullmatch(name)) and pin[2] != self.sources.digest:
            raise InputError(f"{place} changed after this job was planned; run the command again")
        self.names, self._served = set(self.sources.names), set[str]()
        self._modules: dict[str, ModuleType] = {}
        self._added: list[str] = []
        self._ever_run.update(map(str, self.sources.files))
        _run.uses_code = True
        if _run.seed is not None:
            reseed(stream(_run.seed, "user's imports"))
        with self.active(), explained(place):
            self.module = importlib.import_module(self.sources.module)

    @contextmanager
    def active(self) -> Iterator[None]:
        outer = Copy._current
        _switch(outer, self)
        try:
            yield
        finally:
            _switch(self, outer)

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: Any = None
    ) -> machinery.ModuleSpec | None:
        """Python's import system calls this first, while the copy is active."""
        sources = self.sources
        if name.partition(".")[0] in self.names:
            spec = sources.find(name, sources.folders if path is None else path)
        else:
            spec = self._find_dynamic(name) if sources.dynamic and path is None else None
        if spec is None:
            return None
        if spec.origin and not isinstance(spec.loader, machinery.ExtensionFileLoader):
            if (file := Path(spec.origin).resolve()) not in (known := self._by_real_path()):
                raise InputError(
                    f"{shown(sources.entry)} imports {shown(file)} in a way that would hide an "
                    "edit to it; move it into the working folder, or put its folder on PYTHONPATH"
                )
            spec.loader = _Loader(name, spec.origin, known[file])
            self._ever_run.add(spec.origin)
        self.names.add(name.partition(".")[0])
        self._served.add(name)
        return spec

    def _find_dynamic(self, name: str) -> machinery.ModuleSpec | None:
        """In what their code added to `sys.path`, or else in their folders if no library has it."""
        added = [Path(p).resolve() for p in sys.path if p not in self._outer_path]
        libraries = [p for p in sys.path if is_installed(Path(p))]
        folders = [folder for folder in added if not is_installed(folder)]
        spec = self.sources.find(name, folders)
        if (spec and spec.origin) or machinery.PathFinder.find_spec(name, libraries):
            return spec if spec and spec.origin else None
        return self.sources.find(name, [*folders, *self.sources.folders])

    def _by_real_path(self) -> dict[Path, bytes]:
        return {path.resolve(): source for path, source in self.sources.files.items()}

    def _enter(self) -> None:
        taken = [name for name in self.names if name in sys.modules]
        if any(hasattr(sys.modules[name], "__path__") for name in taken):
            taken = [name for name in sys.modules if name.partition(".")[0] in self.names]
        self._hidden = {name: sys.modules.pop(name) for name in taken}
        sys.modules.update(self._modules)
        self._outer_path = list(sys.path)
        sys.path[:0] = self._added
        sys.meta_path.insert(0, self)
        if self.sources.dynamic:  # a file loaded by its path bypasses `find_spec`
            self._bytecode = sys.pycache_prefix, sys.dont_write_bytecode
            sys.pycache_prefix, sys.dont_write_bytecode = os.devnull, True

    def _leave(self) -> None:
        sys.meta_path.remove(self)
        if self.sources.dynamic:
            self._added = [entry for entry in sys.path if entry not in self._outer_path]
            sys.path[:] = self._outer_path
            sys.pycache_prefix, sys.dont_write_bytecode = self._bytecode
        self._modules = {n: sys.modules.pop(n) for n in self._served if n in sys.modules}
        sys.modules.update(self._hidden)


def _switch(old: Copy | None, new: Copy | None) -> None:
    if old is not new:
        if old:
            old._leave()
        if new:
            new._enter()
        Copy._current = new


class _Loader(machinery.SourceFileLoader):
    def __init__(self, name: str, path: str, source: bytes) -> None:
        super().__init__(name, path)
        self.source = source

    def get_code(self, fullname: str | None = None) -> CodeType:
        return compile(self.source, self.path, "exec", dont_inherit=True)


@dataclass
class _Run:
    """Outside a run there is no seed, and the global generators are left alone."""

    seed: int | None = None
    seeders: Sequence[Callable[[int], object]] = ()
    copies: dict[tuple[str, str], Copy] = field(default_factory=dict)
    uses_code: bool = False


_run = _Run()


@contextmanager
def afresh(seed: int, *seeders: Callable[[int], object]) -> Iterator[None]:
    """One run, with its own copy of any user's code. `seeders` seed further global generators."""
    global _run
    outer, _run = _run, _Run(seed, (random.seed, np.random.seed, *seeders))
    try:
        with explained():
            yield
    finally:
        _run = outer


def reseed(rng: np.random.Generator) -> None:
    """Make the global generators, which a user's code may draw from, follow from this one."""
    if _run.uses_code and _run.seeders:
        seed = int(rng.spawn(1)[0].integers(2**32))
        for seeder in _run.seeders:
            seeder(seed)


@contextmanager
def using(name: str) -> Iterator[Callable[..., Any]]:
    """What a name stands for in this run's copy of the code."""
    name = pinned(name)
    if (key := (_place(name), name.rpartition("@")[2])) not in _run.copies:
        _run.copies[key] = Copy(name)
    copy, attribute = _run.copies[key], unpinned(name).rpartition(":")[2]
    if not callable(found := getattr(copy.module, attribute, None)):
        raise InputError(f"{key[0]} has no function, class or module called {attribute}")
    with copy.active():
        yield found


@contextmanager
def explained(culprit: str = "") -> Iterator[None]:
    """Give an exception in a user's code as one line, and any other too if there is a `culprit`."""
    try:
        yield
    except InputError:
        raise
    except (Exception, SystemExit) as error:
        frames = traceback.walk_tb(error.__traceback__)
        places = [(frame.f_code.co_filename, line) for frame, line in frames]
        reason = str(error)
        if isinstance(error, SyntaxError):
            places, reason = [*places, (error.filename or "", error.lineno or 1)], error.msg
        theirs = [f"{shown(file)}, line {n}" for file, n in places if file in Copy._ever_run]
        if not (theirs or culprit):
            raise
        summary = " ".join(f"{type(error).__name__}: {reason}".split())[:300]
        raise InputError(f"{theirs[-1] if theirs else culprit}: {summary}") from error


def _place(name: str) -> str:
    return name.rpartition(":")[0]
