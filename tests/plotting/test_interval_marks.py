import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

from gatedloops.plotting import arms, ratios
from gatedloops.statistics.comparisons import compare

CAP = 100


def runs(additive, multiplicative):
    times = {"additive": additive, "multiplicative": multiplicative}
    rows = [(arm, seed, x) for arm, xs in times.items() for seed, x in enumerate(xs)]
    table = pd.DataFrame(rows, columns=["coupling", "seed", "updates"])
    return table.assign(converged=table.updates < CAP, task="go_nogo", variant="primary")


@pytest.mark.parametrize(
    ("additive", "multiplicative", "label", "heads"),
    [
        ([40, 50, 50, 60], [25] * 4, "2.00×", ""),
        ([CAP] * 4, [25] * 4, "≥4.00×", ">"),
        ([25] * 4, [CAP] * 4, "≤0.25×", "<"),
        ([CAP] * 2, [CAP] * 2, "?", "<>"),
        ([50], [25], "2.00×", ""),
    ],
)
def test_a_figure_shows_a_censored_ratio_as_a_bound(additive, multiplicative, label, heads):
    table, (violins, forest) = runs(additive, multiplicative), Figure().subplots(2)
    arms.convergence(violins, table, "task")
    assert [text.get_text() for text in violins.texts] == [label]
    compared = compare(table, "map", ["task", "variant"], "updates", 2)
    ratios.forest_by_task([forest], compared, "variant", "")
    assert "".join(m for line in forest.lines if (m := line.get_marker()) in "<>") == heads
    assert np.isfinite(forest.get_xlim()).all()
