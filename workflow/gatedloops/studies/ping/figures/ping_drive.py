"""The trained classifiers' rates against the strength of their input."""

from functools import partial

import pandas as pd
from matplotlib.axes import Axes

from gatedloops.plotting import marks, rasters
from gatedloops.plotting.panel import Panel, Tables
from gatedloops.plotting.style import COLOURS, NAMES

TABLES = ("ping/uniform_drive", "ping/image_drive", "ping/image_rasters")
LAYOUT = "abc;ddd"
ROW_INCHES = (1.7, 5.4)


def panels(tables: Tables) -> dict[str, Panel]:
    uniform, image, spikes = (tables[name] for name in TABLES)
    uniform = uniform.assign(sum_hz=uniform.e_rate_hz + uniform.i_rate_hz)
    draw = partial(_uniform, top=uniform.sum_hz.max())
    stack = partial(rasters.stacked_rasters, by="peak_rate_hz", label="Peak input rate (Hz)")
    return {
        "a": Panel(f"{NAMES['coba']}, uniform input", draw, uniform[uniform.network == "coba"]),
        "b": Panel(f"{NAMES['ping']}, uniform input", draw, uniform[uniform.network == "ping"]),
        "c": Panel(f"{NAMES['ping']}, test image 0", _image, image),
        "d": Panel(f"{NAMES['ping']}, test image 0", stack, spikes.drop(columns="network")),
    }


def _uniform(ax: Axes, data: pd.DataFrame, top: float) -> None:
    marks.rate_curves(ax, data, "input_rate_hz", "Input rate (Hz)")
    if data.i_rate_hz.any():
        ax.plot(data.input_rate_hz, data.sum_hz, "--", color=COLOURS["neutral"], label="E + I")
    ax.set_ylim(-0.03 * top, 1.05 * top or 1)
    ax.legend()


def _image(ax: Axes, data: pd.DataFrame) -> None:
    marks.rate_curves(ax, data, "peak_rate_hz", "Peak input rate (Hz)")
