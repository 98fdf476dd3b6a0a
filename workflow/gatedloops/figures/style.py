"""One look for all figures. Colours are Okabe and Ito's, which colour-blind readers tell apart."""

from typing import Any

WIDTH_INCHES = 7.0

COLOURS = {
    "E": "#000000",
    "I": "#D55E00",
    "coba": "#0072B2",
    "ping": "#009E73",
    "published": "#CC79A7",
    "neutral": "#808080",
}
NAMES = {"coba": "COBA", "ping": "PING"}

PARAMETERS: dict[Any, Any] = {
    "font.size": 7.5,
    "axes.titlesize": 8,
    "axes.linewidth": 0.6,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "xtick.major.width": 0.6,
    "ytick.major.width": 0.6,
    "lines.linewidth": 1.1,
    "legend.frameon": False,
    "legend.fontsize": 7,
    "legend.handlelength": 1.6,
    "pdf.fonttype": 42,
    "savefig.dpi": 250,
}
