"""Characters that our font lacks are written as their code points, under a note that names it."""

from functools import cache

from gatedloops.plotting.isolation import FONTS

# isort: split
from matplotlib.ft2font import FT2Font

NOTE = (
    "U+… is the code point of a character that the font DejaVu Sans lacks. "
    "It needs a font of its script, such as Noto Sans."
)


@cache
def _drawable() -> frozenset[str]:
    return frozenset(map(chr, FT2Font(str(FONTS / "DejaVuSans.ttf")).get_charmap())) | {"\n"}


def stand_ins(text: str) -> dict[str, str]:
    """For each character of `text` that cannot be drawn, what is written in its place."""
    return {character: f"[U+{ord(character):04X}]" for character in set(text) - _drawable()}
