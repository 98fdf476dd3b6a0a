"""The untrained circuit with the loop off and on: wiring, rasters, spectra and f-I curves."""

from functools import partial

import pandas as pd
from matplotlib.axes import Axes

from gatedloops.plotting import marks, rasters, sketch
from gatedloops.plotting.panel import Panel, Tables
from gatedloops.plotting.style import COLOURS

TABLES = ("exp023/runs", "exp023/spectra", "exp023/drive", "exp023/rasters")
LAYOUT = "ab;cd;ef;gh"
ROW_INCHES = (0.8, 2.4, 1.9, 1.9)


def panels(tables: Tables) -> dict[str, Panel]:
    runs, spectra, drive, spikes = (tables[name] for name in TABLES)
    published = tables["claims"].set_index("claim").published["exp023_peak"]
    spectra = spectra.merge(runs[["loop", "seed", "peak_hz"]])
    spectra["published_peak_hz"] = spectra.loop.map({"on": published})
    draw_spectra = partial(_spectra, top=spectra.power.max())
    made: dict[str, Panel] = {}
    for loop, letters in {"off": "aceg", "on": "bdfh"}.items():
        first = runs[runs.loop == loop].iloc[0]
        drive_label = f"{first.input_rate_hz:g} Hz drive"
        column = [
            Panel(f"Loop {loop}", _wiring, pd.DataFrame({"loop_strength": [first.loop_strength]})),
            Panel(drive_label, rasters.raster, spikes.loc[spikes.loop == loop, rasters.COLUMNS]),
            Panel(f"E spectrum, {drive_label}", draw_spectra, spectra[spectra.loop == loop]),
            Panel("Rate against drive", _drive, drive[drive.loop == loop]),
        ]
        made |= dict(zip(letters, column, strict=True))
    return made


def _wiring(ax: Axes, data: pd.DataFrame) -> None:
    strength = data.loop_strength.item()
    sketch.blank(ax)
    ax.text(0.1, 0.5, "Input", ha="center", va="center")
    sketch.arrow(ax, (0.18, 0.5), (0.37, 0.5))
    for x, name in [(0.44, "E"), (0.82, "I")]:
        sketch.box(ax, x, 0.5, name, COLOURS[name], "circle")
    if strength:
        sketch.arrow(ax, (0.5, 0.72), (0.76, 0.72))
        sketch.arrow(
            ax, (0.76, 0.28), (0.5, 0.28), colour=COLOURS["I"], head="-[,widthB=0.4,lengthB=0"
        )
    ax.text(0.63, 0.5, f"s = {strength:g}", ha="center", va="center")


def _spectra(ax: Axes, data: pd.DataFrame, top: float) -> None:
    (seed, example), *others = data.groupby("seed")
    for _, rows in others:
        ax.plot(rows.frequency_hz, rows.power, color=COLOURS["neutral"], linewidth=0.4, alpha=0.5)
    ax.plot(example.frequency_hz, example.power, color=COLOURS["E"], label=f"Seed {seed}")
    first = example.iloc[0]
    for name, value, colour in [
        ("Its peak", first.peak_hz, COLOURS["E"]),
        ("Published", first.published_peak_hz, COLOURS["published"]),
    ]:
        if pd.notna(value):
            label = f"{name}, {value:.1f} Hz"
            ax.axvline(value, color=colour, linestyle="--", linewidth=0.8, label=label)
    ax.set(xlabel="Frequency (Hz)", ylabel="Power density (1/Hz)", ylim=(0, 1.35 * top or 1))
    ax.legend(loc="upper right")


def _drive(ax: Axes, data: pd.DataFrame) -> None:
    marks.rate_curves(ax, data, "input_rate_hz", "Input rate (Hz)")
