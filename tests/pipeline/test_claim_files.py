import pytest

from gatedloops.errors import InputError
from gatedloops.pipeline import config
from gatedloops.pipeline.claim_files import read_claims, shipped_claims

FAMILY = """
- figure: fig1
  evidence: {table: a/b, where: {arm: one}}
  claims:
    - name: ${task}_$batch
      each: {"task, title": [[go, Go], [dm, DM]], batch: [2, 4]}
      statement: $title at batch $batch
      evidence: {where: {batch_size: $batch}}
"""


def read(folder, *texts):
    paths = [folder / f"{index}.yaml" for index in range(len(texts))]
    for path, text in zip(paths, texts, strict=True):
        path.write_text(text)
    return read_claims(paths)["claims"]


def test_a_family_gives_a_claim_for_each_combination(tmp_path):
    claims = read(tmp_path, FAMILY)
    assert list(claims) == ["go_2", "go_4", "dm_2", "dm_4"]
    assert claims["dm_4"] == {
        "figure": "fig1",
        "statement": "DM at batch 4",
        "evidence": {"table": "a/b", "where": {"arm": "one", "batch_size": 4}},
    }


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        ([FAMILY, FAMILY], "already a claim called go_2"),
        ([FAMILY.replace("$title", "$titel")], "titel"),
        (["mine: {figure: fig1}"], "not a list of groups"),
    ],
)
def test_a_faulty_file_is_named(tmp_path, texts, message):
    with pytest.raises(InputError, match=rf"\.yaml.*{message}"):
        read(tmp_path, *texts)


def test_the_ledger_starts_with_the_papers_figures_in_their_order():
    figures = list(dict.fromkeys(claim["figure"] for claim in shipped_claims().values()))
    assert figures[:8] == [*(f"fig{number}" for number in range(1, 8)), "ed1"]


def test_a_shipped_claim_cannot_lose_its_evidence_in_silence():
    with pytest.raises(InputError, match=r"claims\.fig1b_mante: evidence is missing"):
        config.load({"claims": {"fig1b_mante": {"evidence": None}}})
