"""The job that draws a figure, each of its panels alone, and their source data."""

import importlib
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from gatedloops.plotting import isolation  # noqa: F401

# isort: split
import matplotlib.style
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure as Canvas
from matplotlib.gridspec import SubplotSpec
from matplotlib.text import Annotation, Text
from matplotlib.transforms import Bbox
from PIL import Image

from gatedloops.files import replacing
from gatedloops.plotting import glyphs, layout, legibility, style, tidy
from gatedloops.plotting.catalogue import Figure
from gatedloops.plotting.panel import Panel
from gatedloops.store.tables import read_table, write_table

_MOST_FRAMES, _FRAME_MS, _FRAME_DPI = 40, 300, 110
_PAD_INCHES = 0.04
_NOT_RUN = Panel("Not run", None, pd.DataFrame({"not_run": []}))


class Page(NamedTuple):
    """A figure that has been laid out, with the axes and the letter of each panel."""

    canvas: Canvas
    axes: dict[str, list[Axes]]
    letters: list[Text]


def render(figure: Figure, code: str, tables: dict[str, Path]) -> None:
    """`code` is the digest of the figure's module, which makes an edit rerun this job.

    The module gives `panels(tables)` by letter, and `ROW_INCHES`, the height of each row. A
    letter that it leaves out gives its place to the others, and is named as not run.
    """
    with matplotlib.style.context(["default", style.PARAMETERS]):
        module = importlib.import_module(figure.module)
        panels = module.panels({name: read_table(path) for name, path in tables.items()})
        page = compose(figure.layout, module.ROW_INCHES, panels)
        for fault in legibility.faults(page.canvas):
            warnings.warn(f"{figure.name}: {fault}", legibility.IllegibleWarning, stacklevel=1)
        whole = _bounds(page.canvas)
        for suffix in ("pdf", "png"):
            save(page.canvas, figure.file(suffix), whole)
        for letter in figure.letters:
            picture, source_data = figure.panel_files(letter)
            panel = panels.get(letter, _NOT_RUN)
            if letter in page.axes:
                _save_alone(page, letter, picture)
            else:
                save(_notice(panel.title), picture)
            write_table(panel.data, source_data)
        if figure.frames:
            _animate(figure, figure.frames, module.ROW_INCHES, panels)


def compose(mosaic: str, heights: Sequence[float], panels: Mapping[str, Panel]) -> Page:
    shown = {letter: panel for letter, panel in sorted(panels.items()) if panel.draw}
    everything = sorted(set(filter(str.isalpha, mosaic)))
    stack = layout.bands(mosaic, heights, shown)
    canvas = Canvas((style.WIDTH_INCHES, layout.inches(stack) or 0.3), layout="constrained")
    FigureCanvasAgg(canvas)
    places = layout.places(canvas, stack) if stack else {}
    axes = {letter: _draw(canvas, places[letter], panel) for letter, panel in shown.items()}
    letters = {own[0]: _letter(own[0], k) for k, own in axes.items() if len(everything) > 1}
    if missing := [letter for letter in everything if letter not in shown]:
        note = _absences({k: panels.get(k, _NOT_RUN).title for k in missing})
        canvas.supxlabel(note, x=0.005, ha="left", size=style.SMALL_POINTS)
    spell_out(canvas)
    tidy.lay_out(canvas)
    for ax, letter in letters.items():
        _to_corner(ax, letter)
    return Page(canvas, axes, list(letters.values()))


def _absences(reasons: Mapping[str, str]) -> str:
    return " ".join(
        f"{reason}: {', '.join(k for k in reasons if reasons[k] == reason)}."
        for reason in dict.fromkeys(reasons.values())
    )


def _draw(canvas: Canvas, place: SubplotSpec, panel: Panel) -> list[Axes]:
    """Returns the axes that it made, with those of any colour bar."""
    assert panel.draw is not None
    before = len(canvas.axes)
    if panel.grid:
        panel.draw(place.subgridspec(*panel.grid).subplots(squeeze=False).ravel(), panel.data)
    else:
        panel.draw(ax := canvas.add_subplot(place), panel.data)
        ax.set_title(panel.title)
    return canvas.axes[before:]


def _letter(ax: Axes, letter: str) -> Annotation:
    corner = {"xycoords": "axes fraction", "textcoords": "offset points"}
    return ax.annotate(letter, (0, 1), (-10, 6), weight="bold", size=10, **corner)  # type: ignore[arg-type]


def _to_corner(ax: Axes, letter: Annotation) -> None:
    """Above the left edge of the panel's labels."""
    box = ax.get_tightbbox()
    assert box is not None
    letter.xyann = ((box.x0 - ax.bbox.x0) * 72 / ax.figure.dpi, letter.xyann[1])


def _save_alone(page: Page, letter: str, path: Path) -> None:
    """Cut from the page, which saves drawing and laying it out again."""
    canvas, own = page.canvas, page.axes[letter]
    hidden = [*page.letters, *(ax for ax in canvas.axes if ax not in own)]
    hidden += [text for text in canvas.texts if glyphs.NOTE not in text.get_text()]
    for artist in hidden:
        artist.set_visible(False)
    save(canvas, path, _bounds(canvas))
    for artist in hidden:
        artist.set_visible(True)


def _notice(text: str) -> Canvas:
    canvas = Canvas((1, 0.3))
    canvas.text(0.5, 0.5, text, ha="center", va="center")
    return canvas


def _bounds(canvas: Canvas) -> Bbox:
    return canvas.get_tightbbox().padded(_PAD_INCHES)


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
        note = f"{canvas.get_supxlabel()}\n{glyphs.NOTE}".strip()
        canvas.supxlabel(note, size=style.SMALL_POINTS, wrap=True)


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
        canvas = compose(figure.layout, heights, so_far).canvas
        canvas.set_dpi(_FRAME_DPI)
        pixels, size = FigureCanvasAgg(canvas).print_to_buffer()
        frames.append(Image.frombytes("RGBA", size, pixels).convert("RGB"))
    with replacing(figure.file("gif")) as temporary:
        frames[0].save(
            temporary, save_all=True, append_images=frames[1:], duration=_FRAME_MS, loop=0
        )


def save(canvas: Canvas, path: Path, bounds: Bbox | None = None) -> None:
    with replacing(path) as temporary:
        canvas.savefig(
            temporary,
            bbox_inches=bounds or "tight",
            pad_inches=_PAD_INCHES,
            metadata={"CreationDate": None} if path.suffix == ".pdf" else {},
        )
