"""Stop in one line where the pinned packages cannot be installed.

`make` runs this file with whichever Python it finds, and pip runs it as a build hook.
"""

import platform
import sys

WHEEL_TAG = "py3-none-manylinux_2_28_x86_64.manylinux_2_28_aarch64.macosx_14_0_arm64"


def fault(python, system, machine, release):
    """`release` is that of glibc on Linux, and of macOS on a Mac."""
    version = tuple(int(part) for part in release.split(".")[:2] if part.isdigit())
    if system == "Linux" and machine in ("x86_64", "aarch64"):
        if version < (2, 28):
            return "gatedloops needs glibc 2.28 or newer, as PyTorch does: use a container."
    elif system == "Darwin" and machine == "arm64":
        if version < (14,):
            return "gatedloops needs macOS 14 or newer, as PyTorch does."
    elif system == "Darwin":
        return (
            "gatedloops needs a Mac with Apple silicon, and a Python built for it, as PyTorch does."
        )
    else:
        return "gatedloops needs Linux (x86-64 or ARM64) or macOS. On Windows, use WSL 2."
    if not (3, 14) <= python < (3, 16):
        needs = "gatedloops needs Python 3.14 or 3.15, and this is %d.%d." % python  # noqa: UP031
        return needs + " In a clone: make PYTHON=python3.14"
    return None


def check():
    release = platform.mac_ver()[0] or platform.libc_ver()[1]
    found = fault(sys.version_info[:2], platform.system(), platform.machine(), release)
    if found:
        sys.exit(found)


def get_build_hook():
    from hatchling.builders.hooks.plugin.interface import BuildHookInterface

    class Supported(BuildHookInterface):
        def initialize(self, version, build_data):
            check()
            build_data["tag"] = WHEEL_TAG

    return Supported


if __name__ == "__main__":
    check()
