import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gatedloops.studies.spiking.criterion import Criterion
from gatedloops.studies.spiking.summaries import paired
from gatedloops.tasks.lines import draw_lines
from gatedloops.training.labels import Labels

CRITERION = Criterion(tolerance=0.5, patience=10, counts_untrained=False, level=95)


def test_lines_lie_in_their_half_and_do_not_wrap():
    images, labels = draw_lines(400, np.random.default_rng(0))
    lines = images.reshape(-1, 10, 10) == 1
    assert labels.mean() == 0.5
    assert set(lines.sum((1, 2))) == {9, 10, 18, 20}
    assert not lines[labels == 0, 5:].any()
    assert not lines[labels == 1, :4].any()
    assert images[images < 1].max() < 0.05


def test_a_flat_curve_converges_at_the_earliest_epoch_and_a_jump_restarts_the_count():
    assert CRITERION.steady_at([50.0] * 100) == 11
    assert CRITERION.steady_at([50.0] * 10 + [51.0] * 90) == 21
    assert CRITERION.steady_at([0.6, 1.1] * 50) == 11
    assert CRITERION.steady_at([50.0, 51.0] * 50) is None


@given(st.lists(st.sampled_from([90, 90.5, 95]), max_size=30), st.integers(1, 4))
def test_convergence_is_the_first_steady_stretch(curve, patience):
    ends = range(patience + 1, len(curve) + 1)
    steady = [end for end in ends if np.abs(np.diff(curve[end - patience - 1 : end])).max() <= 0.5]
    criterion = CRITERION.model_copy(update={"patience": patience})
    assert criterion.steady_at(curve) == min(steady, default=None)


@pytest.mark.parametrize("untrained", [False, True])
def test_runs_are_paired_by_seed_and_one_that_never_settles_is_censored(untrained):
    setup = {
        "task": "line",
        "rule": "bptt",
        "size": 3,
        "batch_size": 1,
        "control": np.nan,
        "seed": 0,
    }
    setup |= {"lambda": 0, "eta": 0, "epoch": range(21)}
    curves = pd.concat(
        pd.DataFrame(setup | {"coupled": name != "uncoupled", "coupling": name, "accuracy": curve})
        for name, curve in {"uncoupled": np.arange(21) + 60, "gated": [50, 90] + [96] * 19}.items()
    )
    criterion = CRITERION.model_copy(update={"counts_untrained": untrained})
    runs = paired(curves, {"line_bptt": criterion})
    assert runs.convergence_epoch.tolist() == [20 + untrained, 12 + untrained]
    assert runs.converged.tolist() == runs.reached_level.tolist() == [False, True]
    assert runs.epochs_to_level.tolist() == [20, 2]
    assert runs.first_epoch_accuracy.tolist() == [61, 90]
    assert runs.relative_epochs[1] == 100 * (12 + untrained) / (20 + untrained)


def test_a_unit_takes_the_class_with_its_highest_mean_count_and_a_silent_one_keeps_its_own():
    labels = Labels(4, 2)
    labels.observe(np.array([[2.0, 0, 3, 0], [2, 0, 3, 0], [3, 0, 1, 0]]), np.array([0, 0, 1]))
    labels.assign()
    assert labels.of_unit.tolist() == [1, 0, 0, 1]
    counts = np.array([[5.0, 4, 4, 0]])
    assert [labels.predict(counts, vote)[0] for vote in ("most_active", "mean")] == [1, 0]
