"""The planted effects of the circuits' studies pass the thresholds that their claims set."""

from gatedloops.pipeline import config
from gatedloops.studies.navigation import planted as navigation
from gatedloops.studies.pulvinar import planted as pulvinar
from gatedloops.studies.pulvinar.circuit import build

CONTROLS = config.load().general.positive_controls


def failures(table, found):
    own = {c.evidence.measure: c for c in CONTROLS.values() if c.evidence.table == table}
    assert own.keys() == found.keys()
    return {
        measure: value
        for measure, value in found.items()
        if not (own[measure].at_least or value) <= value <= (own[measure].at_most or value)
    }


def test_the_pulvinars_measures_find_what_is_planted():
    study = config.study("pulvinar", "laptop", {})
    network = build(study.condition("multiplicative"), 0).requires_grad_(False)
    found = pulvinar.findings(network, study.task, study.decoding, study.geometry, 0)
    assert failures("pulvinar/planted", found) == {}


def test_navigations_measures_find_what_is_planted():
    study = config.study("navigation", "laptop", {})
    found = navigation.findings(study.task, study.survey, study.replay, 0)
    assert failures("navigation/planted", found) == {}
