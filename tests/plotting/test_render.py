import os
import subprocess
import sys
from pathlib import Path

import matplotlib
import pandas as pd
import pytest
from fontTools.ttLib import TTFont
from pypdf import PdfReader

from gatedloops.plotting.catalogue import Figure
from gatedloops.plotting.isolation import FONTS
from gatedloops.plotting.legibility import IllegibleWarning
from gatedloops.plotting.render import render
from gatedloops.plotting.style import WIDTH_INCHES
from gatedloops.project import PACKAGE

TOY = """
from gatedloops.plotting.panel import Panel
ROW_INCHES = (1.5,)

def draw(ax, data):
    ax.set(xticks=range(len(data)), xticklabels=data.label)
    ax.legend(ax.plot([0, 1]), [data.label[0]])

def panels(tables):
    return {"a": Panel(tables["t"].label[0], draw, tables["t"])}
"""
DRAW = """
from gatedloops.plotting.render import Figure, Path, render
render(Figure("toy_figure", ("t",), "a"), "", {"t": Path("t.csv")})
"""


@pytest.fixture
def draw(tmp_path, monkeypatch):
    (tmp_path / "toy_figure.py").write_text(TOY)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.chdir(tmp_path)

    def drawn(*labels):
        pd.DataFrame({"label": labels}).to_csv("t.csv", index=False)
        render(Figure("toy_figure", ("t",), "a"), "", {"t": Path("t.csv")})
        return pictures()

    return drawn


def pictures():
    return {path: path.read_bytes() for path in Path("figures").glob("**/*.p*")}


def words(path):
    return PdfReader(path).pages[0].extract_text()


def test_no_setting_file_variable_or_font_of_the_users_changes_a_figure(draw, tmp_path):
    with matplotlib.rc_context({"axes.facecolor": "red", "font.family": "serif"}):
        expected = draw("one", "two")
    home = tmp_path / "home"
    for name in ["matplotlibrc", "home/matplotlibrc", "home/stylelib/default.mplstyle"]:
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_bytes(b"axes.facecolor: blue  # in \xb5m, and not UTF-8\n")
    impostor = TTFont(FONTS / "DejaVuSerif.ttf")
    impostor["name"] = TTFont(FONTS / "DejaVuSans.ttf")["name"]
    (home / ".fonts").mkdir()
    impostor.save(home / ".fonts/DejaVuSans.ttf")
    for path in expected:
        path.unlink()
    environment = dict.fromkeys(["HOME", "MPLCONFIGDIR", "MATPLOTLIBRC"], str(home)) | {
        "MPLBACKEND": "module://no_such_backend",
        "SOURCE_DATE_EPOCH": "1",
        "PYTHONPATH": str(PACKAGE.parent),
    }
    subprocess.run([sys.executable, "-c", DRAW], env=os.environ | environment, check=True)
    assert len(expected) == 3
    assert pictures() == expected


def test_a_users_label_stays_text(draw):
    label = r"_a $x^2$ \$ \frac{ #<b>& Жλ"
    draw(label)
    assert words("figures/toy_figure.pdf").count(label) == 3
    assert "font" not in words("figures/toy_figure.pdf")


@pytest.mark.filterwarnings("error:Glyph")
def test_a_character_that_the_font_lacks_is_spelled_out_and_the_font_is_named(draw):
    draw("a比", "b")
    for path in ["figures/toy_figure.pdf", "figures/panels/toy_figure_a.pdf"]:
        assert words(path).count("a[U+6BD4]") == 3
        assert "DejaVu Sans" in words(path)
    assert pd.read_csv("results/source_data/toy_figure_a.csv").label.tolist() == ["a比", "b"]


def test_a_panel_that_was_not_run_is_named_and_leaves_no_frame(draw):
    draw("one", "two")
    render(Figure("toy_figure", ("t",), "ab"), "", {"t": Path("t.csv")})
    assert "Not run: b." in words("figures/toy_figure.pdf")
    assert words("figures/panels/toy_figure_b.pdf") == "Not run"
    alone = PdfReader("figures/panels/toy_figure_a.pdf").pages[0]
    assert alone.mediabox.width > 0.95 * 72 * WIDTH_INCHES
    assert "Not run" not in alone.extract_text()


@pytest.mark.filterwarnings("ignore:constrained_layout not applied")
def test_a_fault_is_reported_with_the_figures_name(draw):
    with pytest.warns(IllegibleWarning, match="toy_figure: .* runs off the page"):
        draw("long " * 30, "two")
