"""A job, and the process that runs one: `python -m gatedloops.pipeline.job <request>`.

A request is a file that holds all of a job's settings and the digest of its code, so no setting
passes through a shell.
"""

import errno
import gc
import json
import logging
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from pydantic_core import to_jsonable_python

from gatedloops.errors import InputError
from gatedloops.files import write_text
from gatedloops.memory import keep_freed_memory
from gatedloops.store.calls import call, code_of
from gatedloops.store.checksums import Checksums
from gatedloops.store.digests import digest
from gatedloops.store.entries import STORE

JOBS = Path("results/jobs")
_PLAIN = (
    "name",
    "function",
    "arguments",
    "reads",
    "outputs",
    "runs",
    "seconds",
    "memory_mb",
    "gpu",
)


@dataclass(frozen=True, eq=False)
class Job:
    """`after` has the jobs that make the files that it `reads`, or the runs and data that it uses.

    `runs` names those that it stores. They must outlive a rerun, so they are not `outputs`,
    which Snakemake deletes: such a job declares only its stamp.

    `given` has its arguments and `read` what it reads. Either may be a function that works them
    out, since a dry run needs neither of a job that is due.
    """

    name: str
    function: str
    given: Mapping[str, Any] | Callable[[], Mapping[str, Any]]
    after: Sequence["Job"] = ()
    read: Sequence[Path | str] | Callable[[], Sequence[Path | str]] = ()
    outputs: Sequence[Path] = ()
    runs: Sequence[str] = ()
    seconds: float = 60
    memory_mb: float = 1000
    gpu: bool = False

    @cached_property
    def arguments(self) -> Mapping[str, Any]:
        return self.given() if callable(self.given) else self.given

    @cached_property
    def reads(self) -> Sequence[Path | str]:
        return self.read() if callable(self.read) else self.read

    @cached_property
    def stamp(self) -> Path:
        """Holds the `receipt` of the last job that finished under this name."""
        return JOBS / f"{self.name}.done"

    @property
    def stored(self) -> list[Path]:
        return [STORE / name for name in self.runs]

    @property
    def declared(self) -> Sequence[Path]:
        """Its outputs in the workflow."""
        return self.outputs or [self.stamp]

    @property
    def request(self) -> Path:
        return request_for_runs(self.name) if self.runs else JOBS / f"requests/{self._digest}.json"

    def receipt(self, checksums: Checksums) -> str:
        """A digest of the request, and of the contents of all that the job reads and writes."""
        return digest([self._digest, *(checksums[path] for path in [*self.reads, *self.outputs])])

    def write_request(self) -> None:
        write_text(self.request, json.dumps(self._content))

    @classmethod
    def from_request(cls, path: Path) -> Self:
        content = json.loads(path.read_bytes())
        reads, outputs = (list(map(Path, content[key])) for key in ("reads", "outputs"))
        rest = {key: content[key] for key in _PLAIN if key not in ("arguments", "reads", "outputs")}
        job = cls(given=content["arguments"], read=reads, outputs=outputs, **rest)
        job.__dict__["_content"] = content
        return job

    def run(self) -> None:
        self.stamp.unlink(missing_ok=True)
        checksums = Checksums()
        for path in self.reads:
            if not checksums[path]:
                raise InputError(f"{path} is missing; run the same command again")
        call(self.function, self._content["code"], **self._content["arguments"])
        write_text(self.stamp, self.receipt(checksums))

    @cached_property
    def _content(self) -> dict[str, Any]:
        plain = to_jsonable_python({key: getattr(self, key) for key in _PLAIN})
        return {**plain, "code": code_of(self.function)}

    @cached_property
    def _digest(self) -> str:
        return digest(self._content)


def request_for_runs(name: str) -> Path:
    """That of a job which makes runs. A cluster's node finds it by the job's name alone."""
    return JOBS / f"{name}.json"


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
    keep_freed_memory()
    with explained():
        Job.from_request(Path(sys.argv[1])).run()
    logging.getLogger("gatedloops").info("done, in %.1f core-seconds", time.process_time())
    gc.freeze()  # or Python would search all that is left for garbage as it exits
