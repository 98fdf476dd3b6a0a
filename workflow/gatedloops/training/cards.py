"""Giving a process a GPU of its own."""

import logging
import time
from contextlib import suppress
from functools import cache

import torch
from filelock import BaseFileLock, FileLock, Timeout

from gatedloops.files import cache_folder
from gatedloops.training.card_checks import require_usable_cards
from gatedloops.training.optimiser import Device

log = logging.getLogger(__name__)


def require(device: Device) -> torch.device:
    return _claim()[0] if device == "cuda" else torch.device(device)


@cache
def _claim() -> tuple[torch.device, BaseFileLock]:
    """The first visible card that none of this user's jobs holds. It is held until exit."""
    require_usable_cards()
    torch.backends.cudnn.allow_tf32 = False  # or convolutions and the GRU round to 10 bits
    cards = [torch.cuda.get_device_properties(k).uuid for k in range(torch.cuda.device_count())]
    locks = [FileLock(cache_folder() / "cards" / f"{card}.lock") for card in cards]
    reported = False
    while True:
        for index, lock in enumerate(locks):
            with suppress(Timeout):
                lock.acquire(blocking=False)
                torch.cuda.set_device(index)
                return torch.device("cuda", index), lock
        if not reported:
            log.info("every GPU has a job; waiting for one")
            reported = True
        time.sleep(0.5)
