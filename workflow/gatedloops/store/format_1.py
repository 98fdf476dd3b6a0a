"""Runs of format 1 were named by their code. They stay where they are, and count as today's."""

import json
from pathlib import Path

from gatedloops.store.checksums import read_record
from gatedloops.store.entries import STORE, Entry


class Format1:
    """format_1.json has the revision that each released function stands for, and the digests that
    its code had under each version of Python.
    """

    def __init__(self) -> None:
        self._released = json.loads(Path(__file__).with_suffix(".json").read_bytes())
        self._today: dict[str, str | None] = {}
        self._by_study: dict[str, dict[str | None, list[str]]] = {}

    def conditions(self, condition: str) -> list[str]:
        """The names under which runs of one of today's conditions may have been stored."""
        study = condition.partition("/")[0]
        if study not in self._by_study:
            found = self._by_study[study] = {}
            for folder in sorted((STORE / study).glob("*/")):
                stored = f"{study}/{folder.name}"
                found.setdefault(self._renamed(stored), []).append(stored)
        return self._by_study[study].get(condition, [])

    def _renamed(self, stored: str) -> str | None:
        if stored not in self._today:
            self._today[stored] = self._condition_of(stored)
        return self._today[stored]

    def _condition_of(self, stored: str) -> str | None:
        record = next(filter(None, map(read_record, (STORE / stored).glob("*[0-9]/"))), {})
        released = self._released.get(record.get("function"))
        if record.get("format") != 1 or not released:
            return None
        unedited = (record["commit"] or "").startswith("930702c") and "-" not in record["commit"]
        if not (unedited or record["code"] in released["code"]):
            return None
        parents = {}
        for role, name in record["parents"].items():
            study, condition, *seed = name.split("/")
            if not (parent := self._renamed(f"{study}/{condition}")):
                return None
            parents[role] = "/".join([parent, *seed])
        today = {"revision": released["revision"], "parents": parents}
        return Entry(**record | today).condition
