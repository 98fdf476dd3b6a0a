"""The hardware that makes a run."""

import platform
import sys
from functools import cache

import llvmlite.binding


@cache
def cpu() -> str:
    """The architecture and its generation, which decide how sums round: `x86_64 znver5`."""
    return f"{platform.machine()} {llvmlite.binding.get_host_cpu_name()}"


def hardware() -> dict[str, str | None]:
    """The GPU is None unless this process has used one."""
    torch = sys.modules.get("torch")
    used = torch is not None and torch.cuda.is_initialized()
    return {"cpu": cpu(), "gpu": torch.cuda.get_device_name() if torch and used else None}
