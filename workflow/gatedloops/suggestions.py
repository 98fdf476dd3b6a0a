"""What to tell a user who has mistyped a name."""

import difflib
from collections.abc import Collection

_MOST_LISTED = 20


def did_you_mean(name: str, known: Collection[str]) -> str:
    """The end of a message. It is empty if no known name is near."""
    close = difflib.get_close_matches(name, set(known) - {name}, n=1)
    return f"; did you mean {close[0]}?" if close else ""


def not_one_of(name: str, known: Collection[str]) -> str:
    if nearest := did_you_mean(name, known):
        return f"{name} is unknown{nearest}"
    more = " …" * (len(known) > _MOST_LISTED)
    return f"{name} is not one of {', '.join(list(known)[:_MOST_LISTED])}{more}"
