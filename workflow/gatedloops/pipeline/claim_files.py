"""The claims that ship with the project."""

from typing import Any

from gatedloops.project import ROOT
from gatedloops.yaml_files import read_yaml


def shipped_claims() -> dict[str, Any]:
    """By name, in the order of the ledger."""
    return read_yaml(ROOT / "config" / "claims.yaml")
