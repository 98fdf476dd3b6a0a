"""`make lock`: bring each study's lock.json up to date with the code.

`make lock RAISE="ping.train:train"` also raises that function's revision, for a change of meaning
that brief runs cannot show.
"""

import json
import lzma
import sys
import tempfile
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple, get_args

import torch

from gatedloops.pipeline import config
from gatedloops.pipeline.runs import with_ancestors
from gatedloops.store.calls import code_of
from gatedloops.store.digests import digest
from gatedloops.store.revisions import Version, lock_path, locked, study_of
from gatedloops.studies.design import Scale
from tools.brief_runs import BriefRuns
from tools.fingerprints import Fingerprint, difference

Values = dict[str, Fingerprint]


class Locked(NamedTuple):
    version: Version
    values: Values


def main(raised: Collection[str]) -> None:
    torch.set_num_threads(1)
    with tempfile.TemporaryDirectory() as scratch:
        brief = BriefRuns(Path(scratch))
        functions = sorted({*brief.runs, *shipped_functions()})
        if unknown := set(raised) - set(map(_short, functions)):
            sys.exit(f"{unknown.pop()} is not one of {', '.join(map(_short, functions))}")
        changed = {*outdated(brief), *(f for f in functions if _short(f) in raised)}
        for study in config.study_names():
            old, new = read(study), {}
            own = [function for function in functions if study_of(function) == study]
            gone = [entry for function, entry in old.items() if function not in own]
            for function in own:
                ancestors = with_ancestors(brief.runs[function].values())
                if changed.isdisjoint([function, *(run.function for run in ancestors)]):
                    new[function] = old[function]
                    continue
                values, by_hand = brief.fingerprints(function), _short(function) in raised
                new[function], news = relock(function, values, old.get(function), gone, by_hand)
                if news:
                    print(f"{_short(function)}: {news}")
            if new != old:
                write(study, new)


def relock(
    function: str, values: Values, old: Locked | None, gone: list[Locked], by_hand: bool = False
) -> tuple[Locked, str]:
    """With what became of it. A new name inherits from a function that is gone, if they agree."""
    code = code_of(function)
    old = old or next((entry for entry in gone if not _change(entry.values, values)), None)
    change = "by hand" if by_hand else _change(old.values, values) if old else "it is new"
    if old and old.version.code == code and not by_hand:
        # Its parents or the brief settings may have changed, which makes other runs of it.
        return Locked(old.version, values if change else values | old.values), ""
    if old and not change:
        # The old values stay, so that small changes cannot add up unseen.
        kept = Locked(Version(code, old.version.revision), values | old.values)
        return kept, "revision kept"
    revision = digest(
        [function, code, old.version.revision] if by_hand and old else [function, code]
    )
    return Locked(Version(code, revision), values), f"REVISION RAISED: {change}"


def outdated(brief: BriefRuns) -> Iterator[str]:
    """The functions for which `make lock` has work. Nothing is run."""
    functions = {*brief.runs, *shipped_functions()}
    known = {name: entry for study in config.study_names() for name, entry in read(study).items()}
    for function in sorted(functions | known.keys()):
        entry = known.get(function) if function in functions else None
        if (
            not entry
            or entry.version.code != code_of(function)
            or entry.values.keys() != brief.runs.get(function, {}).keys()
        ):
            yield function


def shipped_functions() -> Iterator[str]:
    for scale in get_args(Scale):
        for name in config.study_names():
            for table in config.study(name, scale, {name: {"seeds": 1}}).tables("cpu").values():
                yield from (run.function for run in with_ancestors(table.runs))


def read(study: str) -> dict[str, Locked]:
    path = _values_path(study)
    values = json.loads(lzma.decompress(path.read_bytes())) if path.exists() else {}
    return {name: Locked(version, values[name]) for name, version in locked(study).items()}


def write(study: str, lock: Mapping[str, Locked]) -> None:
    versions = {function: entry.version._asdict() for function, entry in lock.items()}
    lock_path(study).write_text(json.dumps(versions, indent=1) + "\n")
    values = json.dumps(
        {function: entry.values for function, entry in lock.items()}, sort_keys=True
    )
    _values_path(study).write_bytes(lzma.compress(values.encode()))


def _change(old: Values, new: Values) -> str | None:
    if not old:
        return "no brief run covers it"
    if not old.keys() <= new.keys():
        return "its brief runs have other settings"
    found = next(filter(None, (difference(known, new[key]) for key, known in old.items())), None)
    return found and f"{found} differs"


def _values_path(study: str) -> Path:
    return lock_path(study).with_name("lock_values.json.xz")


def _short(function: str) -> str:
    return function.removeprefix("gatedloops.studies.")


if __name__ == "__main__":
    main(sys.argv[1:])
