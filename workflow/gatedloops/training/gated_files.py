"""Keeping a gated circuit on disk."""

from os import PathLike
from pathlib import Path
from typing import Any

from gatedloops.errors import InputError
from gatedloops.models.architecture import Architecture
from gatedloops.models.couplings import Coupling
from gatedloops.models.gated.network import GatedCircuit
from gatedloops.training import weights


def save_gated(network: GatedCircuit, path: str | PathLike[str], **notes: Any) -> None:
    description = {"coupling": network.name, "architecture": network.architecture.model_dump()}
    weights.save(Path(path), network.state_dict(), {**description, **notes})


def load_final(folder: Path, coupling: Coupling | None = None) -> GatedCircuit:
    """The circuit that a stored run ended with."""
    return load_gated(folder / "final.safetensors", coupling)


def load_gated(path: str | PathLike[str], coupling: Coupling | None = None) -> GatedCircuit:
    """A file holds no code, so a circuit with a coupling of the user's own needs that coupling."""
    tensors, description = weights.load(Path(path))
    if "architecture" not in description:
        raise InputError(f"{path} does not hold a gated circuit")
    if description["coupling"] == "custom" and coupling is None:
        raise InputError(f"{path} was saved with a custom coupling; pass it as `coupling`")

    def structure(suffix: str) -> dict[str, Any]:
        own = (name for name in tensors if name.endswith(suffix) and "." not in name)
        return {name.removesuffix(suffix): tensors[name] for name in own}

    network = GatedCircuit(
        tensors["w_in"].shape[1],
        len(tensors["w_out"]),
        description["coupling"] if coupling is None else coupling,
        Architecture(**description["architecture"]),
        seed=0,
        masks=structure("_mask"),
        signs=structure("_signs"),
    )
    network.load_state_dict(tensors)
    return network
