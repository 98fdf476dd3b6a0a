import pandas as pd
import pytest

from gatedloops.errors import InputError
from gatedloops.pipeline import config
from gatedloops.pipeline.plan import Plan
from gatedloops.project import ROOT
from gatedloops.yaml_files import read_yaml

FIRST_SEED_OF_SEARCHES = 9000
CLAIMS = config.load().general.claims


@pytest.mark.parametrize("study", config.study_names())
def test_every_testable_claim_has_a_fidelity_a_control_and_any_search(study):
    for name, claim in CLAIMS.items():
        if claim.evidence and not claim.private and claim.evidence.table.startswith(f"{study}/"):
            assert claim.fidelity, name
            assert claim.controls, name
            assert claim.search or claim.fidelity != "departed", name


def test_a_named_search_is_a_valid_sweep_with_its_runs_on_pilot_seeds():
    for search in {claim.search for claim in CLAIMS.values() if claim.search}:
        record = ROOT / "docs/searches" / search
        assert Plan(config.load(read_yaml(record.with_suffix(".yaml")))).sweeps, search
        assert pd.read_csv(record.with_suffix(".csv")).seed.min() >= FIRST_SEED_OF_SEARCHES, search


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"controls": ["exp023_fire"]}, "no positive control exp023_fire.*exp023_fires"),
        ({"fidelity": "departed"}, "fidelity_note must say how"),
    ],
)
def test_a_faulty_label_is_refused(change, message):
    with pytest.raises(InputError, match=message):
        Plan(config.load({"claims": {"exp023_peak": change}}))


def test_a_changed_control_modifies_the_protocol_of_its_claims():
    plan = Plan(config.load({"positive_controls": {"exp023_has_a_rhythm": {"at_least": 1}}}))
    cases = plan.job("judge/exp023").arguments["cases"]
    assert {name for name, case in cases.items() if case[-1] == "modified"} == {"exp023_peak"}
