"""Where the workflow's own files are, and which version of them this is."""

import shutil
import subprocess
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any

PACKAGE = Path(__file__).resolve().parent
ROOT = PACKAGE / "bundle" if (PACKAGE / "bundle").is_dir() else PACKAGE.parents[1]
"""Holds the Snakefile, config/ and manuscript/: in a wheel, or at the top of a checkout."""

_LIBRARIES = ("gatedloops", "torch", "numba", "numpy", "scipy", "snakemake")


@cache
def provenance() -> dict[str, Any]:
    """The commit (None outside a checkout) and the versions of the libraries that compute."""
    commit = None
    if (ROOT / ".git").exists() and shutil.which("git"):
        command = ["git", "describe", "--always", "--dirty", "--abbrev=12"]
        commit = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout.strip()
    versions = {n: found.version for n in _LIBRARIES for found in metadata.distributions(name=n)}
    return {"commit": commit or None, "versions": versions}
