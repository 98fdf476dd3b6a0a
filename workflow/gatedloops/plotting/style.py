"""One look for all figures.

A reserved colour means one thing in every figure. Any other series takes a minor colour, which its
figure's key explains, or a shade of the ramp if it is ordered. Colours that share a panel stay
apart under deuteranopia and protanopia.
"""

from typing import Any

WIDTH_INCHES = 7.0
SMALL_POINTS = 6.5
"""The least size of text. It stays above 6 points when a figure is printed 17.6 cm wide."""

VERDICTS = {
    "replicated": "#036C5C",
    "weaker": "#7ACBBD",
    "inconclusive": "#E6D283",
    "underpowered": "#E0DAFA",
    "not replicated": "#5C0A48",
    "withheld": "#404040",
}
RESERVED = VERDICTS | {
    "multiplicative": "#D55E00",
    "additive": "#0072B2",
    "vanilla": "#8C8C8C",
    "ping": "#08A578",
    "coba": "#EE9B00",
    "E": "#1B2A78",
    "I": "#C2183C",
    "published": "#E96EDC",
}
MINOR = INK, VIOLET, OLIVE, SKY, BROWN = ("#000000", "#8D64EF", "#A1B32E", "#4EB2F0", "#7D4508")
RAMP = ("#F4F0FE", "#C6AEFA", VIOLET, "#4F21A8", "#12052B")
"""From least to most, for maps and for ordered settings."""
SHADE = "#EEEEEE"
"""Behind data, for a period or a range."""

COLOURS = RESERVED | {
    "coupled": RESERVED["multiplicative"],
    "self_gated": RESERVED["multiplicative"],
    "λ 0.5, η 0.5": RESERVED["multiplicative"],
    "uncoupled": RESERVED["vanilla"],
    "ungated": RESERVED["vanilla"],
    "loop": RESERVED["ping"],
    "neutral": INK,
    # Controls of the coupling, of the loop and of the benchmarks, and other spiking couplings.
    **{"combined": VIOLET, "constant": OLIVE, "shuffled": SKY, "gru": BROWN},
    **{"input_scale": VIOLET, "tonic": OLIVE, "rhythmic": BROWN},
    **{"mean": SKY, "cnn": VIOLET, "no_recurrence": VIOLET},
    **{"λ 0, η 1": OLIVE, "λ 0.1, η 0.5": VIOLET, "λ 0.1, η 1": SKY},
    # Pairs of areas and of conditions.
    **dict.fromkeys(["ppc", "ca1", "circle"], VIOLET),
    **dict.fromkeys(["pfc", "ca3", "square"], OLIVE),
    **dict.fromkeys(["left", "first", "observed", "trained"], BROWN),
    **dict.fromkeys(["right", "second", "chance", "untrained"], SKY),
    **{"70 %": RAMP[1], "80 %": RAMP[2], "90 %": RAMP[3], "100 %": RAMP[4]},
}

NAMES = {
    "coba": "COBA",
    "ping": "PING",
    "additive": "Additive",
    "multiplicative": "Multiplicative",
    "combined": "Combined",
    "vanilla": "Vanilla",
    "constant": "Constant gate",
    "shuffled": "Shuffled gate",
    "gru": "GRU",
    "uncoupled": "Uncoupled",
    "ungated": "Ungated",
    "coupled": "Coupled",
    "no_recurrence": "No recurrence",
    "go_nogo": "Go/NoGo",
    "dm_fixed": "DM fixed",
    "dm_rt": "DM RT",
    "multisensory": "Multisensory",
    "mante": "Mante",
    "self_gated": "Self-gated",
    "mean": "Mean input",
    "cnn": "CNN alone",
    "imdb": "IMDb",
    "trec": "TREC-6",
    "cifar10": "CIFAR-10",
    "relu": "ReLU",
    "chance": "shuffled",
    **{area: area.upper() for area in ("ppc", "pfc", "ec", "dg", "ca3", "ca1")},
    "cart_pole": "Cart-pole",
    "mountain_car": "Mountain car",
}

PARAMETERS: dict[Any, Any] = {
    "font.size": 7.5,
    "axes.titlesize": 8,
    "axes.linewidth": 0.6,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "xtick.major.width": 0.6,
    "ytick.major.width": 0.6,
    **{f"{axis}tick.labelsize": 7 for axis in "xy"},
    **{f"{axis}tick.major.size": 2.5 for axis in "xy"},
    **{f"{axis}tick.minor.size": 1.5 for axis in "xy"},
    **{f"{axis}tick.minor.width": 0.4 for axis in "xy"},
    **{f"{axis}tick.major.pad": 2 for axis in "xy"},
    **{f"{axis}tick.minor.pad": 3 for axis in "xy"},
    "axes.labelpad": 2.5,
    "axes.titlepad": 5,
    "figure.constrained_layout.w_pad": 0.06,
    "figure.constrained_layout.h_pad": 0.05,
    "lines.linewidth": 1.1,
    "legend.frameon": False,
    "legend.fancybox": False,
    "legend.linewidth": 0.4,
    "legend.fontsize": 7,
    "legend.handlelength": 1.6,
    "legend.handletextpad": 0.4,
    "legend.columnspacing": 0.8,
    "legend.labelspacing": 0.3,
    "legend.borderpad": 0.2,
    "legend.borderaxespad": 0.3,
    "text.hinting": "no_hinting",  # so that a text is as wide at any resolution
    "text.parse_math": False,  # labels can be a user's text
    "pdf.fonttype": 42,
    "savefig.dpi": 250,
}
