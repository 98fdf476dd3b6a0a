"""M at every fourth step of a sequence, for an adjoint that goes back through it.

Keeping more would leave the CPU's caches. So only the first snapshot of each stretch lasts, and
the rest of a stretch is made again when the adjoint reaches it.
"""

import numpy as np
from numpy import float32

from gatedloops.simd.jit import inline, separate, stay_separate
from gatedloops.simd.lanes import WIDTH, Floats, aligned, load, padded, store

GAP = 4
"""The steps between snapshots. `_advance` and the adjoint spell out a term for each."""

_SLOTS = 8
_STRETCH = GAP * _SLOTS
_FLOOR = 1e-15  # added so that M does not decay into denormal numbers


def room_for(steps: int, units: int) -> Floats:
    """Slot 0 is M before the first step. Then come a stretch's slots, and those that last."""
    room = aligned(_SLOTS + 1 + steps // _STRETCH, units, padded(units))
    room[0] = 0
    return room


@inline
def slot(step: int) -> int:
    """Where the latest snapshot up to this step is."""
    if step < 0:
        return 0
    return step // GAP % _SLOTS or _SLOTS + step // _STRETCH


@inline
def prepare(gain: float32, powers: Floats, rates: Floats, step: int, room: Floats) -> None:
    """Fill this step's slot. It must be called for each step of `rates`, from the last one back."""
    last = step == len(rates) - 1
    if last or step % _STRETCH == _STRETCH - 1:
        for now in range(0 if last else step + 1 - _STRETCH + GAP, step + 1, GAP):
            _advance(gain, powers, rates, now, room[slot(now - GAP)], room[slot(now)])


@separate
def _advance(
    gain: float32, powers: Floats, rates: Floats, step: int, before: Floats, after: Floats
) -> None:
    stay_separate()
    one, two, three = max(step - 1, 0), max(step - 2, 0), max(step - 3, 0)
    earlier, decay = gain * (step > 0), powers[GAP]
    by_one, by_two, by_three = earlier * powers[1], earlier * powers[2], earlier * powers[3]
    for unit in range(len(after)):
        a, b = gain * rates[np.uint64(step), unit], by_one * rates[np.uint64(one), unit]
        c, d = by_two * rates[np.uint64(two), unit], by_three * rates[np.uint64(three), unit]
        for first in range(0, rates.shape[1], WIDTH):
            gate = decay * load(before, (unit, first)) + _FLOOR
            gate += a * load(rates, (step, first))
            gate += b * load(rates, (one, first))
            gate += c * load(rates, (two, first))
            gate += d * load(rates, (three, first))
            store(after, (unit, first), gate)
