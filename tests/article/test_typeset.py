"""The article, typeset from a few planted tables."""

import json
import logging
import re
from pathlib import Path

import pandas as pd
import pytest

from gatedloops.article import typeset as job
from gatedloops.article.sources import sources
from gatedloops.errors import InputError
from gatedloops.pipeline import config
from gatedloops.plotting.catalogue import Figure, all_figures
from gatedloops.statistics.claims import LEDGERS
from gatedloops.store.tables import write_table
from tests.article.pages import blank_figure, words

CONFIGURATION = config.load({})
SETTINGS = {name: s.model_dump(mode="json") for name, s in CONFIGURATION.studies.items()}
HEADER = '#import "/values.typ": *\n'
RATE = {"ours": 23.0, "low": 22.0, "high": 24.0, "n": 3, "verdict": "replicated", "unit": "Hz"}


@pytest.fixture
def article(tmp_path, monkeypatch):
    """Gives the text of both documents, in a row.

    `ledger` has the claims that were run, and `texts` further Typst files.
    """
    monkeypatch.chdir(tmp_path)

    def build(studies=(), ledger=(), tables=(), texts=(), figures=(), machines=None):
        rows = {
            name: {"claim": name, "figure": claim.figure, "verdict": "not run"}
            for name, claim in CONFIGURATION.general.claims.items()
        }
        for name, row in dict(ledger).items():
            rows[name] = rows.get(name, {"claim": name, "figure": "mine"}) | row
        files = {"claims": pd.DataFrame(rows.values(), columns=LEDGERS["claims"]), **dict(tables)}
        paths = [Path(f"results/{name}.csv") for name in files]
        for table, path in zip(files.values(), paths, strict=True):
            write_table(pd.DataFrame(table), path)
        captions = {name: Path(f"{name}.rst") for name in ["overview", *figures]}
        paths += map(blank_figure, captions)

        # The appendix of hundreds of claims takes most of the time, so only those run are listed.
        appendix = sources()["ledger.typ"].read_text(encoding="utf-8")
        short = appendix.replace(HEADER, HEADER + "#let ledger = ledger.filter(was-run)\n")
        own = {}
        for name, text in {"ledger.typ": short, **dict(texts)}.items():
            own[name] = tmp_path / name.replace("/", "-")
            own[name].write_text(text, encoding="utf-8")
        monkeypatch.setattr(job, "sources", lambda: sources() | own)
        settings = {name: SETTINGS.get(name, {"scale": "laptop"}) for name in studies}
        Path("machines.json").write_text(json.dumps(machines or {}))
        outputs = [Path("article.pdf"), Path("supplement.pdf")]
        job.typeset("", captions, settings, paths, *outputs, Path("machines.json"))
        return " ".join(map(words, outputs))

    return build


def test_a_new_study_needs_only_its_own_folder(article, monkeypatch):
    figures = {name: Figure(f"gatedloops.studies.toy.figures.{name}", (), "a") for name in "xy"}
    monkeypatch.setattr(job, "all_figures", lambda: all_figures() | figures)
    texts = {
        "studies/toy/outline.typ": "#let order = 1\n#let title = [a toy]",
        "studies/toy/results.typ": HEADER
        + '#let in-brief = [Toys spin.]\n== Toy results\n#plate("x")[Its own plate.]',
        "studies/toy/methods.typ": "== Toy methods\n#let departures = (([Toy], [Wood.], [Cost.]),)",
        "studies/another/methods.typ": "== Another's methods",
    }
    text = article(["another", "bare", "toy"], texts=texts, figures=figures)
    expected = ["Toys spin.", "Toy results", "The figure y.", "The study another", "The study bare"]
    expected += ["Toy methods", "Another’s methods", "Wood."]
    assert sorted(expected, key=text.index) == expected
    assert "Its own plate." in words("article.pdf")
    assert "The figure x" not in text
    assert Path("y.rst").read_text().startswith("The figure y")


def test_a_sentence_without_its_number_gives_way_and_its_neighbours_stay(article, caplog):
    results = """#set par(leading: 0.6em)
== Toy

*Rates.* The mean was #rounded(mean(values("toy/runs", "rate", arm: "a"))) Hz.
No such arm gave #rounded(1 + median(values("toy/runs", "rate", arm: "c"))) Hz.
As Zhang et al. @zhang say, no such table had #counted(seeds("toy/lost"), "seed").
A blank ranged over *#span(values("toy/runs", "rate", arm: "b"))*.
A claim that was not run gave #finding("exp023_peak").
The end held.
"""
    runs = {"arm": ["a", "a", "b"], "rate": [1, 2, None]}
    with caplog.at_level(logging.INFO):
        text = article(
            ["toy"], {}, {"toy/laptop/runs": runs}, {"studies/toy/results.typ": HEADER + results}
        )
    assert "Rates. The mean was 1.50 Hz. The end held. Sentences about what" in text
    left_out = {line for line in caplog.messages if line.startswith("Left out")}
    assert (
        len([line for line in left_out if re.search("No such|no such|A blank|A claim", line)]) == 4
    )


def test_a_claim_that_does_not_exist_stops_the_build(article):
    with pytest.raises(InputError, match="the ledger has no claim misspelt"):
        article(["toy"], texts={"studies/toy/results.typ": HEADER + '#finding("misspelt")'})


def test_every_studys_text_stands_without_any_of_its_numbers(article):
    text = article(SETTINGS, figures=set(all_figures()) - {"overview", "fig1"})
    assert "Not drawn, since a study that it needs was skipped" in text
    assert not re.search(r"\b(NaN|nan|0 of 0|0 seeds)\b", text)
    assert all(Path(f"{name}.rst").exists() for name in all_figures() if name != "fig1")


def test_a_users_task_and_coupling_take_the_place_of_ours(article, monkeypatch):
    own = {"tasks": {"a_#b": {"kind": "mine.py:f"}}, "benchmarks": ["a_#b"], "controls": ["m.py:g"]}
    monkeypatch.setitem(SETTINGS, "cognitive", SETTINGS["cognitive"] | own)
    text = article(["cognitive"])
    assert "Functions supplied with the settings drew the trials of a_#b." in text
    assert "The constant gate" not in text


def test_nothing_is_said_of_studies_that_did_not_run(article):
    text = article(["exp023"], {"exp023_e_rate_off": RATE}, figures=["exp023", "exp023_traces"])
    assert "This article covers only the untrained PING circuit; our other studies were not" in text
    assert "No claim of Zhang and colleagues is tested here" in text
    assert "Of pinglab’s claims, 1 replicates and none falls short" in text
    assert "the E rate was 23.0 Hz (22.0 to 24.0; replicated)" in text
    assert "We give no result on the cognitive tasks;" in text
    for unsaid in ["The gated circuit", "We measured every seed", "Not drawn", "bounded gate"]:
        assert unsaid not in text


def test_a_users_text_stays_text_and_a_missing_font_is_named(article):
    statement = r"#panic() $x_1$ *b* <c> @d \e // f ᚠ比 ա"
    text = article(ledger={"_mine": RATE | {"statement": statement}})
    assert statement.replace("ᚠ比", "[U+16A0][U+6BD4]") in text
    assert "the font DejaVu Sans lacks" in text
    assert "No study was run" in text


def test_hardware_and_libraries_are_given_by_study_only_where_they_differ(article):
    one = {"cpu": "zen", "gpu": None, "versions": {"numpy": "2.1", "torch": "2.8"}, "runs": 4}
    other = one | {"gpu": "H100", "versions": {"numpy": "2.1", "torch": "2.9"}, "runs": 1200}
    same = article("ab", machines={"a": [one], "b": [one]})
    assert "Every run was made on the processor zen, with numpy 2.1 and torch 2.8." in same
    mixed = article("ab", machines={"a": [one], "b": [one, other]})
    assert "All had numpy 2.1." in mixed
    assert "a 4 the processor zen torch 2.8" in mixed
    assert "b 1,200 the processor zen and the GPU H100 torch 2.9" in mixed


def test_the_tally_counts_departed_claims_apart(article):
    ledger = {
        "exp023_e_rate_off": RATE | {"fidelity": "as published"},
        "exp023_e_rate_on": RATE | {"fidelity": "departed", "verdict": "not replicated"},
    }
    text = article(["exp023"], ledger, figures=["exp023", "exp023_traces"])
    assert "Of pinglab’s claims, 1 replicates and none falls short" in text
    assert "1 that needed a changed model" in text
    assert "1 0 0 + 1" in text
    assert "replicated, as published" in text
