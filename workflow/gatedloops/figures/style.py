"""One look for all figures. Colours are Okabe and Ito's, which colour-blind readers tell apart."""

from typing import Any

WIDTH_INCHES = 7.0

COLOURS = {
    "E": "#000000",
    "I": "#D55E00",
    "coba": "#0072B2",
    "ping": "#009E73",
    "additive": "#0072B2",
    "multiplicative": "#D55E00",
    "combined": "#882255",
    "vanilla": "#808080",
    "constant": "#E69F00",
    "shuffled": "#56B4E9",
    "gru": "#009E73",
    "uncoupled": "#808080",
    "λ 0.5, η 0.5": "#D55E00",
    "λ 0, η 1": "#E69F00",
    "λ 0.1, η 0.5": "#882255",
    "λ 0.1, η 1": "#56B4E9",
    "70 %": "#882255",
    "80 %": "#CC79A7",
    "90 %": "#009E73",
    "100 %": "#000000",
    "self_gated": "#D55E00",
    "mean": "#000000",
    "left": "#009E73",
    "right": "#CC79A7",
    "published": "#CC79A7",
    "neutral": "#808080",
}
CYCLE = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9")
"""For series that have no colour of their own."""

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
    "go_nogo": "Go/NoGo",
    "dm_fixed": "DM fixed",
    "dm_rt": "DM RT",
    "multisensory": "Multisensory",
    "mante": "Mante",
    "self_gated": "Self-gated",
    "mean": "Mean input",
    "imdb": "IMDb",
    "trec": "TREC-6",
    "cifar10": "CIFAR-10",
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
    "lines.linewidth": 1.1,
    "legend.frameon": False,
    "legend.fontsize": 7,
    "legend.handlelength": 1.6,
    "text.parse_math": False,  # labels can be a user's text
    "pdf.fonttype": 42,
    "savefig.dpi": 250,
}
