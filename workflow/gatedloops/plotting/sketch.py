"""Boxes and arrows for schematics, on axes that run from 0 to 1."""

from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import Any, NamedTuple

from matplotlib.axes import Axes
from matplotlib.text import Text
from matplotlib.transforms import Affine2D

from gatedloops.plotting.style import COLOURS, INK

Point = tuple[float, float]
Port = Callable[[Any], Affine2D]
"""A place by a box. It is found as the figure is drawn, when the box's size is known."""

INHIBITS = "-[,widthB=0.35,lengthB=0"
LOOP_POINTS = 11
"""How far a loop reaches from its box."""

_PAD = 0.5
_FEEDBACK = {"additive": ("+", -8, 0), "multiplicative": ("×", 20, 12)}
_OUTWARDS = {"left": (-1, 0), "right": (1, 0), "top": (0, 1), "bottom": (0, -1)}


class Box(NamedTuple):
    text: Text

    def at(self, side: str, along: float = 0, out: float = 0) -> Port:
        """In points from the middle of a side: `along` it, right or up, and `out` from it."""
        x, y = _OUTWARDS[side]

        def port(renderer: Any) -> Affine2D:
            point = renderer.points_to_pixels(1)
            reach = _PAD * float(self.text.get_fontsize()) + out
            frame = self.text.get_window_extent(renderer).padded(reach * point)
            return Affine2D().translate(
                frame.x0 + frame.width * (1 + x) / 2 + along * point * abs(y),
                frame.y0 + frame.height * (1 + y) / 2 + along * point * abs(x),
            )

        return port


def blank(ax: Axes) -> None:
    ax.set(xlim=(0, 1), ylim=(0, 1))
    ax.set_axis_off()


def box(ax: Axes, x: float, y: float, text: str, colour: str = INK) -> Box:
    frame = {"boxstyle": f"round,pad={_PAD}", "facecolor": "none", "edgecolor": colour, "lw": 0.9}
    return Box(ax.text(x, y, text, ha="center", va="center", bbox=frame))


def link(
    ax: Axes, start: Port, end: Port, colour: str = INK, head: str = "-|>", bend: float = 0
) -> None:
    """A positive `bend` bows it to its right."""
    look = {"arrowstyle": head, "color": colour, "shrinkA": 0, "shrinkB": 1, "linewidth": 0.9}
    look |= {"connectionstyle": f"arc3,rad={bend}"}
    ax.annotate("", (0, 0), (0, 0), end, start, arrowprops=look)


def label(ax: Axes, port: Port, text: str, ha: str = "center", colour: str = INK) -> None:
    ax.annotate(text, (0, 0), xycoords=port, ha=ha, va="center", color=colour, size=7)


def chain(ax: Axes, places: Iterable[float], y: float, texts: Iterable[str]) -> list[Box]:
    """Boxes from left to right, each linked to the next."""
    boxes = [box(ax, x, y, text) for x, text in zip(places, texts, strict=True)]
    for before, after in pairwise(boxes):
        link(ax, before.at("right"), after.at("left"))
    return boxes


def loop(ax: Axes, units: Box, side: str, along: float = 0) -> None:
    """Recurrent weights."""
    bend = LOOP_POINTS / 4.5 * (1 if side in ("right", "bottom") else -1)
    link(ax, units.at(side, along - 4.5), units.at(side, along + 4.5), bend=bend)


def relay_loop(
    ax: Axes, units: Box, relay: Box | None, couplings: Iterable[str] = tuple(_FEEDBACK)
) -> None:
    """A relay above the units, whose feedback h adds to them or multiplies their weights W."""
    loop(ax, units, "top", 20)
    label(ax, units.at("top", 28, 8), "W", "left")
    if relay is None:
        return
    link(ax, units.at("top", -21), relay.at("bottom", -21))
    for coupling in couplings:
        sign, along, out = _FEEDBACK[coupling]
        link(ax, relay.at("bottom", along), units.at("top", along, out), COLOURS[coupling])
        label(ax, relay.at("bottom", along + 3, 8), f"{sign} h", "left", COLOURS[coupling])


def arrow(
    ax: Axes,
    start: Point,
    end: Point,
    label: str = "",
    shift: Point = (0, 0),
    colour: str = INK,
) -> None:
    """`label` stands at the arrow's middle, moved by `shift`."""
    ax.annotate("", end, start, arrowprops={"arrowstyle": "-|>", "color": colour})
    x, y = ((a + b) / 2 + offset for a, b, offset in zip(start, end, shift, strict=True))
    ax.text(x, y, label, ha="center", va="center")
