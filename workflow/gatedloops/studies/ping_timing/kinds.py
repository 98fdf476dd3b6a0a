"""The ways of moving inhibitory spikes, and of restoring the E rate afterwards."""

from typing import Literal, get_args

Jitter = Literal["cell", "burst"]
JITTERS: tuple[Jitter, ...] = get_args(Jitter)

Through = Literal["inhibition", "input"]
"""The weights that are scaled: those from I to E cells, or those from the input."""
