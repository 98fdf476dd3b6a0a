"""Reading a network that must be a gated circuit."""

from os import PathLike
from pathlib import Path

from gatedloops.errors import InputError
from gatedloops.models.couplings import Coupling
from gatedloops.models.gated.network import GatedCircuit
from gatedloops.training.network_files import load_network


def load_gated(path: str | PathLike[str], coupling: Coupling | None = None) -> GatedCircuit:
    if not isinstance(network := load_network(path, coupling), GatedCircuit):
        raise InputError(f"{path} does not hold a gated circuit")
    return network


def load_final(folder: Path, coupling: Coupling | None = None) -> GatedCircuit:
    """Read the gated circuit that a stored run ended with."""
    return load_gated(folder / "final.safetensors", coupling)
