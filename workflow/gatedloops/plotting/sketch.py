"""Boxes and arrows for schematics, on axes that run from 0 to 1."""

from matplotlib.axes import Axes

Point = tuple[float, float]


def blank(ax: Axes) -> None:
    ax.set(xlim=(0, 1), ylim=(0, 1))
    ax.set_axis_off()


def box(ax: Axes, x: float, y: float, text: str, colour: str = "k", shape: str = "round") -> None:
    frame = {"boxstyle": f"{shape},pad=0.6", "facecolor": "none", "edgecolor": colour}
    ax.text(x, y, text, ha="center", va="center", color=colour, bbox=frame)


def arrow(
    ax: Axes,
    start: Point,
    end: Point,
    label: str = "",
    shift: Point = (0, 0),
    colour: str = "k",
    head: str = "-|>",
) -> None:
    """`label` stands at the arrow's middle, moved by `shift`."""
    ax.annotate("", end, start, arrowprops={"arrowstyle": head, "color": colour})
    x, y = ((a + b) / 2 + offset for a, b, offset in zip(start, end, shift, strict=True))
    ax.text(x, y, label, ha="center", va="center")
