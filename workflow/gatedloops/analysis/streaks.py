"""When a criterion comes to hold."""

from collections.abc import Iterable


def first_held(passed: Iterable[bool], checks: int) -> tuple[int, bool]:
    """The index at which `checks` passes in a row first begin, and whether any do.

    If none do, it is where a last and unfinished streak begins, or else the last index.
    """
    index = streak = 0
    for index, passes in enumerate(passed):  # noqa: B007
        if (streak := streak + 1 if passes else 0) == checks:
            break
    return index - max(streak - 1, 0), streak == checks
