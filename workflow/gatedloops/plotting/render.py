"""The job that draws a figure, each of its panels alone, and their source data."""

import importlib
from collections.abc import Mapping, Sequence
from pathlib import Path

from gatedloops.plotting import isolation  # noqa: F401

# isort: split
import matplotlib.style
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure as Canvas
from matplotlib.text import Text
from PIL import Image

from gatedloops.files import replacing
from gatedloops.plotting import glyphs, sketch, style
from gatedloops.plotting.catalogue import Figure
from gatedloops.plotting.panel import Panel
from gatedloops.store.tables import read_table, write_table

_MOST_FRAMES, _FRAME_MS, _FRAME_DPI = 40, 300, 110


def render(figure: Figure, code: str, tables: dict[str, Path]) -> None:
    """`code` is the digest of the figure's module, which makes an edit rerun this job.

    The module gives `panels(tables)` by letter, and `ROW_INCHES`, the height of each row. A
    letter that it leaves out is marked as not run.
    """
    with matplotlib.style.context(["default", style.PARAMETERS]):
        module = importlib.import_module(figure.module)
        blank = Panel("", _not_run, pd.DataFrame({"not_run": []}))
        panels = dict.fromkeys(figure.letters, blank)
        panels |= module.panels({name: read_table(path) for name, path in tables.items()})
        canvas = _compose(figure.layout, module.ROW_INCHES, panels)
        for suffix in ("pdf", "png"):
            save(canvas, figure.file(suffix))
        rows = figure.layout.split(";")
        for letter, panel in panels.items():
            width = style.WIDTH_INCHES * max(row.count(letter) for row in rows) / len(rows[0])
            height = sum(h for row, h in zip(rows, module.ROW_INCHES, strict=True) if letter in row)
            alone = Canvas((width + 0.4, height + 0.2), layout="constrained")
            _draw(alone.subplots(), panel)
            spell_out(alone)
            picture, source_data = figure.panel_files(letter)
            save(alone, picture)
            write_table(panel.data, source_data)
        if figure.frames:
            _animate(figure, figure.frames, module.ROW_INCHES, panels)


def _not_run(ax: Axes, data: pd.DataFrame) -> None:
    sketch.blank(ax)
    ax.text(0.5, 0.5, "Not run", ha="center", color=style.COLOURS["neutral"])


def _compose(layout: str, heights: Sequence[float], panels: Mapping[str, Panel]) -> Canvas:
    canvas = Canvas((style.WIDTH_INCHES, sum(heights)), layout="constrained")
    for letter, place in canvas.subplot_mosaic(layout, height_ratios=heights).items():
        first = _draw(place, panels[letter])
        if len(panels) > 1:
            corner = {"xycoords": "axes fraction", "textcoords": "offset points", "ha": "right"}
            first.annotate(letter, (0, 1), (-12, 7), weight="bold", size=10, **corner)  # type: ignore[arg-type]
    spell_out(canvas)
    canvas.draw_without_rendering()
    canvas.set_layout_engine("none")
    return canvas


def _draw(place: Axes, panel: Panel) -> Axes:
    """Returns the first axes."""
    if not panel.grid:
        panel.draw(place, panel.data)
        place.set_title(panel.title)
        return place
    cell = place.get_subplotspec()
    assert cell is not None
    place.remove()
    axes = cell.subgridspec(*panel.grid).subplots(squeeze=False).ravel()
    panel.draw(axes, panel.data)
    return axes[0]


def spell_out(canvas: Canvas) -> None:
    """Writes the characters that the font lacks as code points, and names the font."""

    def spelled(text: str) -> str:
        return text.translate(str.maketrans(glyphs.stand_ins(text)))

    lacking = False
    for axis in canvas.findobj(Axis):
        # Tick labels are written anew at each drawing, by the formatter.
        places = axis.get_majorticklocs()
        labels = axis.get_major_formatter().format_ticks(list(places))
        if glyphs.stand_ins("".join(labels)):
            axis.set_ticks(places, list(map(spelled, labels)))
            lacking = True
    for text in canvas.findobj(Text):
        if glyphs.stand_ins(text.get_text()):
            text.set_text(spelled(text.get_text()))
            lacking = True
    if lacking:
        canvas.supxlabel(glyphs.NOTE, size=6, wrap=True)


def _animate(
    figure: Figure, column: str, heights: Sequence[float], panels: Mapping[str, Panel]
) -> None:
    """Each frame is drawn from the rows up to one value of `column`."""
    values = np.unique(np.concatenate([panel.data[column] for panel in panels.values()]))
    frames = []
    for index in np.unique(np.linspace(0, len(values) - 1, _MOST_FRAMES).round().astype(int)):
        so_far = {
            k: p._replace(data=p.data[p.data[column] <= values[index]]) for k, p in panels.items()
        }
        canvas = _compose(figure.layout, heights, so_far)
        canvas.set_dpi(_FRAME_DPI)
        pixels, size = FigureCanvasAgg(canvas).print_to_buffer()
        frames.append(Image.frombytes("RGBA", size, pixels).convert("RGB"))
    with replacing(figure.file("gif")) as temporary:
        frames[0].save(
            temporary, save_all=True, append_images=frames[1:], duration=_FRAME_MS, loop=0
        )


def save(canvas: Canvas, path: Path) -> None:
    with replacing(path) as temporary:
        canvas.savefig(
            temporary,
            bbox_inches="tight",
            pad_inches=0.04,
            metadata={"CreationDate": None} if path.suffix == ".pdf" else {},
        )
