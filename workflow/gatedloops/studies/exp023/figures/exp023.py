"""The untrained circuit with the loop off and on: wiring, rasters, spectra and f-I curves."""

from functools import partial

import pandas as pd
from matplotlib.axes import Axes

from gatedloops.plotting import marks, rasters, sketch
from gatedloops.plotting.panel import Panel, Tables
from gatedloops.plotting.style import COLOURS

TABLES = ("exp023/runs", "exp023/spectra", "exp023/drive", "exp023/rasters")
LAYOUT = "ab;cd;ef;gh"
ROW_INCHES = (0.9, 2.3, 1.9, 1.9)


def panels(tables: Tables) -> dict[str, Panel]:
    runs, spectra, drive, spikes = (tables[name] for name in TABLES)
    published = tables["claims"].set_index("claim").published.exp023_peak
    spectra = spectra.merge(runs[["loop", "seed", "peak_hz"]])
    spectra["published_peak_hz"] = spectra.loop.map({"on": published})
    draw_spectra = partial(_spectra, top=spectra.power.max())
    made: dict[str, Panel] = {}
    for loop, letters in {"off": "aceg", "on": "bdfh"}.items():
        first = runs[runs.loop == loop].iloc[0]
        drive_label = f"{first.input_rate_hz:g} Hz drive"
        claims = [f"exp023_{cells}_rate_{loop}" for cells in ("ei" if loop == "on" else "e")]
        places = dict.fromkeys(claims, first.input_rate_hz)
        rates = marks.with_published(drive[drive.loop == loop], tables, "input_rate_hz", places)
        column = [
            Panel(f"Loop {loop}", _wiring, pd.DataFrame({"loop_strength": [first.loop_strength]})),
            Panel(drive_label, rasters.raster, spikes.loc[spikes.loop == loop, rasters.COLUMNS]),
            Panel(f"E spectrum, {drive_label}", draw_spectra, spectra[spectra.loop == loop]),
            Panel("Rate against drive", _drive, rates),
        ]
        made |= dict(zip(letters, column, strict=True))
    return made


def _wiring(ax: Axes, data: pd.DataFrame) -> None:
    strength = data.loop_strength.item()
    sketch.blank(ax)
    e, i = (
        sketch.box(ax, x, 0.5, f"{k}\ncells", COLOURS[k]) for x, k in [(0.42, "E"), (0.84, "I")]
    )
    sketch.link(ax, e.at("left", out=30), e.at("left"))
    sketch.label(ax, e.at("left", out=33), "Input", "right")
    if strength:
        sketch.link(ax, e.at("right", 8), i.at("left", 8), COLOURS["E"])
        sketch.link(ax, i.at("left", -8), e.at("right", -8, 2), COLOURS["I"], sketch.INHIBITS)
    ax.text(0.63, 0.5, f"s = {strength:g}", ha="center", va="center")


def _spectra(ax: Axes, data: pd.DataFrame, top: float) -> None:
    (seed, example), *others = data.groupby("seed")
    for _, rows in others:
        ax.plot(rows.frequency_hz, rows.power, color=COLOURS["E"], linewidth=0.4, alpha=0.3)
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
    marks.published_points(ax, data, "input_rate_hz")
    ax.legend()
