"""Whether this machine can train on a GPU: `python -m gatedloops.training.card_checks`."""

import os
import re
import shutil
import sys
import sysconfig
from pathlib import Path

import torch

from gatedloops.errors import InputError


def require_usable_cards() -> None:
    if fault := _driver_fault() or _card_fault() or _compiler_fault():
        raise InputError(f"device is cuda, but {fault}")


def _driver_fault() -> str | None:
    if torch.version.cuda is None:
        return f"torch finds no GPU: torch {torch.__version__} is built for CPUs only"
    try:
        torch.cuda.init()
    except RuntimeError as error:
        reason = re.split(r"\. |\n", str(error))[0]
        needed = f"torch {torch.__version__} needs a driver for CUDA {torch.version.cuda}"
        return f"torch finds no GPU that it can use: {reason}. {needed}; see docs/cluster.md"
    return None


def _card_fault() -> str | None:
    """Code for sm_80 also runs on 8.6, and that for compute_80 on every later card."""
    built = [
        (kind, *divmod(int(number), 10))
        for kind, number in re.findall(r"(sm|compute)_(\d+)", " ".join(torch.cuda.get_arch_list()))
    ]
    for index in range(torch.cuda.device_count()):
        card = torch.cuda.get_device_capability(index)
        if not any(
            (major, minor) <= card and (major == card[0] or kind == "compute")
            for kind, major, minor in built
        ):
            return (
                f"torch {torch.__version__} has no code for the {torch.cuda.get_device_name(index)}"
                f" (compute capability {card[0]}.{card[1]}); see docs/cluster.md"
            )
    return None


def _compiler_fault() -> str | None:
    """Triton builds a Python extension to launch its kernels."""
    compilers = [os.environ["CC"]] if "CC" in os.environ else ["gcc", "clang"]
    if not any(map(shutil.which, compilers)):
        return f"torch.compile needs a C compiler, and there is no {' or '.join(compilers)} here"
    if not Path(sysconfig.get_path("include"), "Python.h").exists():
        return "torch.compile needs Python's headers, and there is no Python.h here (python3-dev)"
    return None


if __name__ == "__main__":
    try:
        require_usable_cards()
    except InputError as error:
        sys.exit(str(error))
