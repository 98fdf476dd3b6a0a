import logging
import re
import sys

import pytest

from gatedloops import cli
from gatedloops.pipeline import progress
from tests.in_process import build

TINY = ["--config", "tiny=true"]


@pytest.fixture
def say(here, monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["gatedloops", *arguments])
        cli.main()
        return capsys.readouterr().out

    return run


def test_help_fits_a_screen_and_there_is_a_version(say):
    assert len(say("--help").splitlines()) <= 24
    assert re.fullmatch(r"gatedloops \d+\.\d+\.\d+\n", say("--version"))


def test_list_shows_what_is_stored_and_what_the_rest_costs(say):
    assert re.search(r"\n  exp023 +0 of 10 +1 s", say("list", *TINY))
    build({"tiny": True}, "draw/exp023")
    assert re.search(r"figures/exp023.pdf +(\d+) of \1 +-  drawn", say("list", *TINY))


def test_explain_gives_the_numbers_and_the_reason_once_a_claim_is_judged(say):
    assert "None here yet" in say("explain", "exp023_peak")
    build({"evidence": "reference"}, "judge/exp023")
    said = " ".join(say("explain", "exp023_e_rate_on").split())
    assert "Published 8.43 Hz" in said
    assert re.search(r"Ours 8\.\d+ Hz \(95 % interval .* n = 10", said)
    assert "Verdict replicated (as published) Why The interval" in said
    with pytest.raises(SystemExit, match="did you mean exp023_peak"):
        say("explain", "exp23_peak")


def test_the_time_left_follows_the_pace_so_far(monkeypatch):
    now, said = [0], []
    monkeypatch.setattr(progress.time, "monotonic", lambda: now[0])
    build = progress.Progress(dict.fromkeys(range(10), 597), 2, said.append)
    assert build.opening() == "This build is about 1.7 h of work: 50 min on 2 of the cores."
    for job in range(8):
        now[0] += 600
        build.filter(logging.makeLogRecord({"job_id": job}))
    assert said[-1] == "80% of the work done; about 18 min left"
