"""Planning reads stored weights once, and again whenever they may have changed."""

import os
from pathlib import Path

import pytest

from gatedloops.store import checksums, weight_sums
from gatedloops.store.entries import RECORD, STORE
from gatedloops.store.shelf import Shelf
from gatedloops.store.weight_sums import KEPT, KeptChecksums

RUN = "ping/0123/42"
WEIGHTS = STORE / RUN / "final.safetensors"


@pytest.fixture
def read(here, monkeypatch):
    """The names of the files that are read from now on, with one run stored long ago."""
    WEIGHTS.parent.mkdir(parents=True)
    WEIGHTS.write_bytes(b"weights")
    WEIGHTS.with_name(RECORD).write_text("{}")
    checksums.seal(WEIGHTS.parent)
    names, checksum = [], checksums._checksum
    monkeypatch.setattr(checksums, "_checksum", lambda p: names.append(Path(p).name) or checksum(p))
    monkeypatch.setattr(weight_sums, "_SETTLED_SECONDS", -1)
    return names


def planned():
    found = Shelf(sums := KeptChecksums()).find(RUN)
    sums.keep()
    return found


def test_a_later_plan_reads_the_record_again_but_not_the_weights(read):
    assert all(planned() for _ in range(3))
    assert (read.count(WEIGHTS.name), read.count(RECORD)) == (1, 3)


def test_weights_that_were_only_just_written_are_read_each_time(read, monkeypatch):
    monkeypatch.setattr(weight_sums, "_SETTLED_SECONDS", 60)
    assert all(planned() for _ in range(2))
    assert read.count(WEIGHTS.name) == 2


def test_an_edit_shows_even_if_it_keeps_the_size_and_the_date(read):
    assert planned()
    before = WEIGHTS.stat()
    while WEIGHTS.stat().st_ctime_ns == before.st_ctime_ns:
        WEIGHTS.write_bytes(b"WEIGHTS")
        os.utime(WEIGHTS, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert not planned()


def test_a_job_that_finds_damage_makes_the_next_plan_read_everything(read):
    assert planned()
    WEIGHTS.write_bytes(b"WEIGHTS")
    assert KEPT.exists()
    assert not Shelf().find(RUN)
    assert not KEPT.exists()


@pytest.mark.parametrize("text", ["", "[1]", "3", f'{{"{WEIGHTS}": 3}}'])
def test_a_damaged_list_of_checksums_is_ignored(read, text):
    KEPT.parent.mkdir()
    KEPT.write_text(text)
    assert planned()
