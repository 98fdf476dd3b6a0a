from typing import Any


def percent(right: Any) -> float:
    """Of an array or a tensor of truth values. Equal counts give equal numbers, and so tie."""
    return 100 * int(right.sum()) / len(right)
