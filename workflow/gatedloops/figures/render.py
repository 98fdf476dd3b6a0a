"""The job that draws a figure, each of its panels alone, and their source data."""

import importlib
from pathlib import Path

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure as Canvas

from gatedloops.figures import style
from gatedloops.figures.catalogue import Figure
from gatedloops.figures.panel import Panel
from gatedloops.files import replacing
from gatedloops.store.tables import read_table, write_table


def render(figure: Figure, code: str, tables: dict[str, Path]) -> None:
    """`code` is the digest of the figure's module, which makes an edit rerun this job.

    The module gives `panels(tables)` by letter, and `ROW_INCHES`, the height of each row.
    """
    module = importlib.import_module(figure.module)
    panels = module.panels({name: read_table(path) for name, path in tables.items()})
    with matplotlib.rc_context(style.PARAMETERS):
        canvas = Canvas((style.WIDTH_INCHES, sum(module.ROW_INCHES)), layout="constrained")
        axes = canvas.subplot_mosaic(figure.layout, height_ratios=module.ROW_INCHES)
        for letter in figure.letters:
            _draw(axes[letter], panels[letter])
            axes[letter].set_title(letter, loc="left", weight="bold", size=10)
        canvas.draw_without_rendering()
        canvas.set_layout_engine("none")
        for suffix in ("pdf", "png"):
            _save(canvas, figure.file(suffix))
        for letter in figure.letters:
            width, height = axes[letter].get_position().size * canvas.get_size_inches()
            alone = Canvas((width + 1, height + 0.7), layout="constrained")
            _draw(alone.subplots(), panels[letter])
            picture, source_data = figure.panel_files(letter)
            _save(alone, picture)
            write_table(panels[letter].data, source_data)


def _draw(axes: Axes, panel: Panel) -> None:
    panel.draw(axes, panel.data)
    axes.set_title(panel.title)


def _save(canvas: Canvas, path: Path) -> None:
    with replacing(path) as temporary:
        canvas.savefig(temporary, metadata={"CreationDate": None} if path.suffix == ".pdf" else {})
