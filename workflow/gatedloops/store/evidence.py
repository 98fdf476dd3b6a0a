"""The shipped evidence: the record and the tables of each run behind the published article.

`<study>/<digest>.jsonl.xz` holds a condition in two lines of JSON, each by seed: records, and then
tables. Planning reads the first alone.
"""

import json
import lzma
from collections.abc import Container
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any

from gatedloops.errors import InputError
from gatedloops.files import replacing
from gatedloops.project import ROOT
from gatedloops.store.checksums import read_record
from gatedloops.store.holds import holding
from gatedloops.store.shelf import Shelf

EVIDENCE = ROOT / "evidence"
SUFFIX = ".jsonl.xz"
BySeed = dict[str, dict[str, Any]]


def file_of(condition: str) -> Path:
    return EVIDENCE / f"{condition}{SUFFIX}"


def records(path: Path) -> BySeed:
    return _line(path, 0)


def tables(path: Path) -> BySeed:
    """Each is the text of a CSV file."""
    return _line(path, 1)


def tables_to_ship(folder: Path, unshipped: Container[str]) -> dict[str, str]:
    """Those of a finished run, as the evidence holds them."""
    files = (path for path in folder.glob("[!.]*.csv") if path.stem not in unshipped)
    return {path.stem: path.read_text("utf-8") for path in files}


def keep(runs: dict[str, list[str]]) -> None:
    """The job that adds these finished runs to the evidence, each without the listed tables.

    What it holds already stays as it is.
    """
    shelf = Shelf()
    for condition in dict.fromkeys(name.rpartition("/")[0] for name in runs):
        with holding(condition):
            path = file_of(condition)
            lines = [dict(records(path)), dict(tables(path))]
            for name, unshipped in runs.items():
                own, _, seed = name.rpartition("/")
                if own != condition or seed in lines[0]:
                    continue
                if not (folder := shelf.find(name)):
                    raise InputError(f"{name} is missing or damaged; run the same command again")
                lines[0][seed] = read_record(folder)
                lines[1][seed] = tables_to_ship(folder, unshipped)
            text = "".join(json.dumps(line, sort_keys=True) + "\n" for line in lines)
            with replacing(path) as temporary:
                temporary.write_bytes(lzma.compress(text.encode()))


def _line(path: Path, number: int) -> BySeed:
    """Read once for each version of the file, which is only ever replaced."""
    if not path.exists():
        return {}
    status = path.stat()
    return _read(path, number, status.st_ino, status.st_size, status.st_ctime_ns)


@lru_cache(256)
def _read(path: Path, number: int, *version: int) -> BySeed:
    try:
        with lzma.open(path) as file:
            # Only reading to the end makes xz compare its checksum.
            return json.loads((file.readlines() if number else list(islice(file, 1)))[number])
    except (lzma.LZMAError, EOFError, ValueError, IndexError) as error:
        raise InputError(f"{path} is damaged; restore it from git, or install again") from error
