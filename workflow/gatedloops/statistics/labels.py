"""Matching the labels that a claim names with those in a table."""

import difflib
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

_TRUTH = {"true": 1.0, "yes": 1.0, "on": 1.0, "false": 0.0, "no": 0.0, "off": 0.0}


def meaning(label: Any) -> float | str:
    """The same for 1.5 and "1.5", or for True and "true", as a command line gives only text."""
    return _meaning(str(label).strip())


@lru_cache(4096)
def _meaning(text: str) -> float | str:
    try:
        return float(f"{float(text):.12g}")
    except ValueError:
        return _TRUTH.get(text.lower(), text)


def matching(wanted: Any, labels: Iterable[Any]) -> list[Any]:
    """The labels that are written as `wanted` is, or else those that mean the same."""
    labels = list(labels)
    written = [label for label in labels if str(label) == str(wanted)]
    return written or [label for label in labels if meaning(label) == meaning(wanted)]


def mistyped(wanted: Any, labels: Iterable[Any]) -> list[str]:
    """What a label that matches nothing evidently stands for, if anything.

    Another number, as in "6 ms" and "9 ms", or a prefix, as in "untrained", is another condition.
    """
    texts = [str(label) for label in labels]
    if isinstance(meaning(wanted), str) not in {isinstance(meaning(t), str) for t in texts}:
        return texts
    typed = str(wanted).lower()
    return [
        text
        for text in texts
        if _marks(text.lower()) == _marks(typed)
        and abs(len(text) - len(typed)) <= 1
        and difflib.SequenceMatcher(None, text.lower(), typed).ratio() >= 0.75
    ]


def _marks(text: str) -> str:
    return re.sub(r"[a-z _/-]", "", text)
