"""A job, and the process that runs one: `python -m gatedloops.pipeline.job <request>`.

A request is a file, named by its digest, that holds all of a job's settings and the digest of its
code. It is an input of the job, so Snakemake reruns exactly the jobs whose request changed, with or
without its own records. No setting passes through a shell.
"""

import errno
import json
import logging
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from pydantic_core import to_jsonable_python

from gatedloops.errors import InputError
from gatedloops.files import write_text
from gatedloops.store.calls import call, code_of
from gatedloops.store.digests import digest

JOBS = Path("results/jobs")


@dataclass(frozen=True)
class Job:
    """`stored` lists results that must outlive a rerun, and so cannot be declared as outputs.

    `after` has the jobs that write its inputs under names that outlast a change of settings. Their
    requests are part of this one, so that copying a folder cannot make a stale output look new.
    """

    name: str
    function: str
    arguments: Mapping[str, Any]
    needs: Sequence[Path] = ()
    stored: Sequence[Path] = ()
    after: Sequence["Job"] = ()
    seconds: float = 60
    memory_mb: float = 1000
    gpu: bool = False

    @property
    def stamp(self) -> Path:
        """Names the request that last finished under this job's name."""
        return JOBS / f"{self.name}.done"

    @cached_property
    def request(self) -> Path:
        return JOBS / "requests" / f"{digest(self._content)}.json"

    @cached_property
    def _content(self) -> dict[str, Any]:
        return {
            "function": self.function,
            "code": code_of(self.function),
            "arguments": to_jsonable_python(self.arguments),
            "after": sorted({job.request.stem for job in self.after}),
            "stamp": str(self.stamp),
        }

    def write_request(self) -> None:
        """Unless the job has finished this very request, make it newer than the job's outputs."""
        if not all(result.exists() for result in self.stored):
            self.stamp.unlink(missing_ok=True)
        finished = self.stamp.exists() and self.stamp.read_text() == self.request.name
        if not (finished and self.request.exists()):
            write_text(self.request, json.dumps(self._content))


def run(request: Path) -> None:
    content = json.loads(request.read_text(encoding="utf-8"))
    stamp = Path(content["stamp"])
    stamp.unlink(missing_ok=True)
    call(content["function"], content["code"], **content["arguments"])
    write_text(stamp, request.name)


@contextmanager
def explained() -> Iterator[None]:
    """End with a plain message after a fault that is the user's to mend."""
    try:
        yield
    except InputError as error:
        sys.exit(f"\nError: {error}\n")
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        sys.exit(
            f"\nError: there is no room on the disk ({error}). Finished runs are unharmed. "
            "Make room, and run the same command again.\n"
        )


if __name__ == "__main__":
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%H:%M:%S")
    logging.getLogger("gatedloops").setLevel(logging.INFO)
    with explained():
        run(Path(sys.argv[1]))
    logging.getLogger("gatedloops").info("done, in %.1f core-seconds", time.process_time())
