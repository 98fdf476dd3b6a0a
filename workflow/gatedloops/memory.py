"""How a process that trains gets its memory."""

import ctypes
import platform

_TRIM_THRESHOLD, _MMAP_THRESHOLD = -1, -3
"""Their numbers in malloc.h."""


def keep_freed_memory() -> None:
    """Have glibc keep up to 128 MB that was freed, for the rest of this process.

    Otherwise it hands back an update's arrays, and the next update waits for fresh pages.
    """
    if platform.libc_ver()[0] == "glibc":
        configure = ctypes.CDLL(None).mallopt
        configure(_MMAP_THRESHOLD, 32 << 20)
        configure(_TRIM_THRESHOLD, 128 << 20)
