import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from matplotlib.ticker import MultipleLocator

from gatedloops.plotting import arms, layout, tidy
from gatedloops.plotting.legibility import faults, tick_labels


def canvas_with(change, inches=3):
    canvas = Figure((inches, 2), layout="constrained")
    ax = canvas.subplots()
    ax.plot([0, 1], [0, 1], label="rising")
    change(ax)
    return canvas


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        (lambda ax: ax.legend(loc="upper left"), None),
        (lambda ax: ax.tick_params(labelsize=5), "too small"),
        (lambda ax: ax.legend(loc="upper left", fontsize=6), "too small"),
        (lambda ax: [ax.text(0.5, 0.5, word) for word in ("one", "two")], "'one' overlaps 'two'"),
        (lambda ax: ax.set_xticks([0.5, 0.52], ["first", "second"]), "overlaps"),
        (lambda ax: ax.set_title("A title that is much too long for so small a page"), "runs off"),
        (lambda ax: ax.legend(loc="center"), "covers data"),
        (lambda ax: [ax.imshow([[0]]), ax.legend(loc="upper left")], "covers data"),
        (lambda ax: [ax.lines[0].remove(), ax.axhline(0.5)], "empty frame"),
        (lambda ax: ax.yaxis.set_major_locator(MultipleLocator(5)), "one tick"),
    ],
)
def test_each_kind_of_fault_is_found_and_no_other(change, fault):
    canvas = canvas_with(change)
    canvas.draw_without_rendering()
    found = faults(canvas)
    assert bool(found) == bool(fault)
    assert all(fault in each for each in found)


def test_a_key_with_no_free_corner_gets_room_and_the_axis_no_false_ticks():
    def crowd(ax):
        ax.plot(*np.random.default_rng(0).uniform(0, 100, (2, 2000)), ".")
        ax.set_ylim(0, 100)
        ax.legend(loc="center")

    tidy.lay_out(canvas := canvas_with(crowd))
    assert not faults(canvas)
    assert canvas.axes[0].get_ylim()[1] > 100 == canvas.axes[0].get_yticks().max()


@pytest.mark.parametrize(
    "crowd",
    [
        lambda ax: ax.set_xticks(np.linspace(0, 1, 5), ["category"] * 5),
        lambda ax: ax.set_xlim(100_000, 180_000),
        lambda ax: [ax.set_xlim(0.6, 1.6), arms.log_axis(ax, "x")],
    ],
)
def test_crowded_ticks_are_parted_and_still_give_a_scale(crowd):
    tidy.lay_out(canvas := canvas_with(crowd, inches=2))
    assert not faults(canvas)
    assert len(tick_labels(canvas.axes[0].xaxis)) > 1


@pytest.mark.parametrize(
    ("mosaic", "letters", "rows"),
    [
        ("ab;cd", "abcd", [["ab", "cd"]]),
        ("ab;cd", "abd", [["ab"], ["d"]]),
        ("aab;ccc;def", "abdf", [["aab"], ["df"]]),
        ("ab;ac;dd", "abd", [["ab", "a."], ["dd"]]),
        ("ab;ac", "a", [["a", "a"]]),
        ("ab", "", []),
    ],
)
def test_missing_panels_give_up_their_room(mosaic, letters, rows):
    stack = layout.bands(mosaic, [1] * len(mosaic.split(";")), letters)
    assert [[row for row, _ in band] for band in stack] == rows


@pytest.mark.parametrize(("converged", "arrows"), [(True, 0), (False, 1)])
def test_a_published_ratio_is_marked_below_the_additive_median(converged, arrows):
    runs = pd.DataFrame({"coupling": ["additive", "multiplicative"] * 3, "task": "mante"})
    runs = runs.assign(updates=[80, 5, 100, 6, 120, 7], converged=converged, published_ratio=4)
    arms.convergence(ax := Figure().subplots(), runs, "task")
    (diamond,) = (line for line in ax.lines if line.get_marker() == "D")
    assert diamond.get_xydata().tolist() == [[pytest.approx(0.2), 25]]
    assert sum(not text.get_text() for text in ax.texts) == arrows


def test_values_that_differ_only_by_rounding_get_a_readable_logarithmic_axis():
    (ax := Figure().subplots()).plot([64, 64 + 1e-10], "o")
    arms.log_axis(ax, "y")
    assert [label.get_text() for label in tick_labels(ax.yaxis)] == ["50", "60", "70", "80", "90"]
