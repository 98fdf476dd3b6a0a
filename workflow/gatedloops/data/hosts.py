"""Downloading one verified file from a host."""

import time
from collections.abc import Iterator
from pathlib import Path

import pooch
import requests
import urllib3

from gatedloops.data import sources
from gatedloops.data.archives import LARGEST_BYTES
from gatedloops.data.sources import UnavailableError, report

_TIMEOUT_S = (10, 30)
_TRIAL_S, _LONGEST_WAIT_S = 20.0, 600.0
"""A transfer is too slow if, at its rate over one trial period, the rest would take too long."""
_ASSUMED_BYTES = 10**8
"""What is left of a file whose host does not give its size."""


class TooSlowError(UnavailableError):
    """The host answers, so it is worth waiting for if nothing else does."""


def from_host(host: str, name: str, sha256: str, scratch: Path, patient: bool = False) -> Path:
    def download(url: str, path: str, _: object) -> None:
        with Path(path).open("wb") as file:
            file.writelines(_chunks(url, patient))

    store = pooch.create(scratch, host, registry={name: sha256}, retry_if_failed=1)
    try:
        return Path(store.fetch(name, downloader=download))
    except requests.RequestException as error:
        raise UnavailableError(f"{store.get_url(name)}: {error}") from error
    except ValueError as error:
        raise UnavailableError(f"{store.get_url(name)}: wrong checksum") from error


def _chunks(url: str, patient: bool) -> Iterator[bytes]:
    report(f"Downloading {url}")
    with requests.get(url, stream=True, timeout=_TIMEOUT_S) as response:
        response.raise_for_status()
        transfer = _Transfer(url, int(response.headers.get("Content-Length", 0)), patient)
        try:
            # Unlike `iter_content`, this returns whatever has come, so a trickle is noticed.
            while chunk := response.raw.read1(2**16, decode_content=True):
                transfer.add(len(chunk))
                yield chunk
        except urllib3.exceptions.HTTPError as error:
            raise requests.ConnectionError(error) from error
    transfer.report()


class _Transfer:
    def __init__(self, url: str, total: int, patient: bool) -> None:
        self.url, self.total, self.patient = url, total, patient
        self.size = self.judged_size = 0
        self.reported = self.judged = time.monotonic()

    def add(self, count: int) -> None:
        self.size, now = self.size + count, time.monotonic()
        if self.size > LARGEST_BYTES:
            raise UnavailableError(f"{self.url}: far too large")
        if now - self.reported >= sources.REPORT_S:
            self.report()
        if now - self.judged >= _TRIAL_S and not self.patient:
            rate = (self.size - self.judged_size) / (now - self.judged)
            left = self.total - self.size if self.total else _ASSUMED_BYTES
            if left > rate * _LONGEST_WAIT_S:
                raise TooSlowError(f"{self.url}: too slow, at {rate / 1e3:.1f} kB/s")
            self.judged, self.judged_size = now, self.size

    def report(self) -> None:
        total = f" of {self.total / 1e6:.1f}" if self.total else ""
        report(f"{self.url.rpartition('/')[2]}: {self.size / 1e6:.1f}{total} MB")
        self.reported = time.monotonic()
