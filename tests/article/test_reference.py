"""The published article, the README and docs/reference/, against what the evidence gives."""

import re
import shutil
from contextlib import chdir
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pypdf import PdfReader

from gatedloops.pipeline import config
from gatedloops.pipeline.plan import Plan
from gatedloops.project import ROOT
from gatedloops.store.tables import read_table, write_table
from tests.article.pages import blank_figure, words
from tests.in_process import build

REFERENCE, CHANGES = ROOT / "docs/reference", {"evidence": "reference"}
NEUTRAL = [
    "Learning speed on the cognitive tasks",
    "The gate and the gain",
    "The inhibitory loop",
    "The timing of inhibition",
    "Memory across a delay",
    "Learning from reward",
    "Self-gated spiking networks",
    "The prefrontal cortex and thalamus",
    "The pulvinar",
    "Navigation and replay",
]


@pytest.fixture(scope="module")
def judged(tmp_path_factory):
    """Every table and verdict of the evidence. The figures are blank."""
    folder, plan = tmp_path_factory.mktemp("reference"), Plan(config.load(CHANGES))
    with chdir(folder):
        tables = map(plan.tabulating, plan._written)
        build(CHANGES, *tables, "join/claims", "join/statistics", "machines")
        for name in plan.figures:
            blank_figure(name)
    return folder, plan


@pytest.fixture
def typeset(judged, tmp_path, monkeypatch):
    folder, plan = judged
    monkeypatch.chdir(shutil.copytree(folder, tmp_path / "copy"))

    def run(**edits):
        """Each edit gives the new form of a table, or of the claims."""
        for name, edit in edits.items():
            table = name.replace("__", "/")
            path = Path("results/claims.csv") if name == "claims" else plan.table_path(table)
            write_table(edit(read_table(path)), path)
        plan.job("typeset").run()
        return Path("manuscript/manuscript.pdf")

    return run


def headings(path):
    """Those of the findings, without their numbers."""
    found = next(part for part in PdfReader(path).outline if isinstance(part, list))
    return [part.title.split(" ", 1)[1] for part in found][: len(NEUTRAL)]


def abstract(path):
    return words(path).partition("Introduction")[0]


@pytest.mark.parametrize("name", ["claims", "statistics"])
def test_the_published_tables_are_what_the_evidence_gives(judged, name):
    fresh, published = (
        read_table(folder / f"{name}.csv").drop(columns="reason", errors="ignore")
        for folder in (judged[0] / "results", REFERENCE)
    )
    pd.testing.assert_frame_equal(fresh, published, rtol=1e-6)


def test_the_published_article_and_the_readme_say_what_the_evidence_gives(typeset):
    fresh, published = typeset(), REFERENCE / "manuscript.pdf"
    assert len(PdfReader(published).pages) <= 14
    assert headings(published) == headings(fresh)
    assert abstract(published) == abstract(fresh)
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    lines = re.findall(r"^- \*\*.*?\*\* (.*(?:\n  .*)*)", readme.partition("\n## ")[0], re.M)
    assert len(lines) == 5
    for line in lines:
        assert " ".join(line.replace("'", "’").split()) in abstract(fresh)


def test_a_flipped_verdict_takes_its_finding_out_and_leaves_the_others(typeset):
    def flipped(claims):
        lost = claims.claim == "exp038_accuracy_lost"
        return claims.assign(verdict=claims.verdict.mask(lost, "not replicated"))

    before, after = headings(REFERENCE / "manuscript.pdf"), typeset(claims=flipped)
    assert [new for old, new in zip(before, headings(after), strict=True) if new != old] == [
        "The inhibitory loop"
    ]
    for statement in ["As pinglab reports", "came out the same", "every one of the"]:
        assert statement in words(REFERENCE / "manuscript.pdf")
        assert statement not in words(after)


@pytest.mark.parametrize(
    ("column", "value", "shown"),
    [("verdict", "not run", "in part"), ("protocol", "reduced", "reduced")],
)
def test_one_claim_keeps_the_summary_from_calling_a_protocol_full(typeset, column, value, shown):
    def changed(claims):
        return claims.assign(**{column: claims[column].mask(claims.claim == "exp023_peak", value)})

    def protocol(path):
        return re.search(r"exp023 [^.]*\. (\D+) \d", words(path))[1]

    assert protocol(REFERENCE / "manuscript.pdf") == "full"
    assert protocol(typeset(claims=changed)) == shown


def test_results_that_decide_nothing_state_nothing(typeset):
    def vague(table):
        return table.assign(low=-np.inf, high=np.inf)

    def undecided(claims):
        return vague(claims).assign(
            verdict=claims.verdict.mask(claims.ours.notna(), "inconclusive")
        )

    path = typeset(
        claims=undecided,
        gain__answers=lambda table: table.assign(low=0.1, high=10, finding="undecided"),
        ping_timing__answers=lambda table: table.assign(rate_error=50),
    )
    assert headings(path) == NEUTRAL
    assert "No claim was decided" in abstract(path)
    for statement in ["What holds", "What does not", "caught up", "The claim holds", "every one"]:
        assert statement not in words(path)
