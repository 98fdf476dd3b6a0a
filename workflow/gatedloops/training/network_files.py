"""A network of any family on disk, with the settings that build it again."""

from collections.abc import Callable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import TypeAdapter, ValidationError
from torch import Tensor, nn

from gatedloops.errors import InputError
from gatedloops.models.architecture import Architecture, Coincidence, Layer, Reader
from gatedloops.models.competitive.network import CompetitiveNetwork
from gatedloops.models.conductance.circuit import Circuit, Readout
from gatedloops.models.conductance.network import ConductanceNetwork
from gatedloops.models.couplings import Coupling
from gatedloops.models.gated.gru import Gru
from gatedloops.models.gated.network import GatedCircuit
from gatedloops.models.hippocampus.areas import Areas
from gatedloops.models.hippocampus.network import Hippocampus
from gatedloops.models.lif.network import LifNetwork
from gatedloops.models.self_gated.network import SelfGatedRnn
from gatedloops.models.spiking import Competition, LifCell
from gatedloops.training import weights

Tensors = Mapping[str, Tensor]


class _Family(NamedTuple):
    """A class, the types of the settings that it takes and keeps by name, and its sizes."""

    kind: type[nn.Module]
    settings: dict[str, Any]
    sizes: Callable[[Tensors], tuple[int, ...]]


def _ends(first: str, last: str) -> Callable[[Tensors], tuple[int, ...]]:
    return lambda tensors: (tensors[first].shape[1], len(tensors[last]))


def _layer(tensors: Tensors) -> tuple[int, ...]:
    return tuple(tensors["w_in"].shape)


_GATE = Coincidence | None
_FAMILIES = {
    "conductance": _Family(
        ConductanceNetwork, {"circuit": Circuit, "readout": Readout}, lambda _: ()
    ),
    "gated": _Family(GatedCircuit, {"architecture": Architecture}, _ends("w_in", "w_out")),
    "gru": _Family(Gru, {"architecture": Layer}, _ends("cell.weight_ih_l0", "w_out")),
    "lif": _Family(LifNetwork, {"coupling": _GATE, "cell": LifCell}, _layer),
    "competitive": _Family(CompetitiveNetwork, {"coupling": _GATE, "design": Competition}, _layer),
    "self_gated": _Family(SelfGatedRnn, {"gate": _GATE, "design": Reader}, _ends("w_in", "w_out")),
    "hippocampus": _Family(Hippocampus, {"coupling": str, "areas": Areas}, _ends("w_in", "w_out")),
}


def save_network(network: nn.Module, path: str | PathLike[str], **notes: Any) -> None:
    """Write the network's tensors and settings, and any `notes`, to a safetensors file."""
    name = next((name for name, f in _FAMILIES.items() if isinstance(network, f.kind)), None)
    if name is None:
        raise InputError(f"a {type(network).__name__} is not one of gatedloops's networks")
    tensors = network.state_dict()
    description = {
        key: TypeAdapter(kind).dump_python(getattr(network, key), mode="json")
        for key, kind in _FAMILIES[name].settings.items()
    }
    if isinstance(network, GatedCircuit):
        description["coupling"] = network.name
    if isinstance(network, ConductanceNetwork):
        description["loop_strength"], description["tonic_us"] = tensors.pop("_extra_state").tolist()
    description["trained"] = [key for key, p in network.named_parameters() if p.requires_grad]
    weights.save(Path(path), tensors, {**notes, "family": name, **description})


def load_network(path: str | PathLike[str], coupling: Coupling | None = None) -> Any:
    """Read a network. A file holds no code, so a coupling of the user's own must be given."""
    tensors, description = weights.load(Path(path))
    if "family" not in description:
        description = _completed(tensors, description)
    if description["family"] not in _FAMILIES:
        raise InputError(f"{path} does not hold a single network of a family that can be loaded")
    gated = description["family"] == "gated"
    if coupling is not None and not gated:
        raise InputError(f"{path} does not hold a gated circuit, and so takes no `coupling`")
    if coupling is None and gated and description.get("coupling") == "custom":
        raise InputError(f"{path} was saved with a custom coupling; pass it as `coupling`")
    try:
        network = _build(tensors, description, coupling)
        for name, own in network.state_dict(keep_vars=True).items():
            own.data = own.data.to(tensors.get(name, own).dtype)
        network.load_state_dict(tensors)
    except (LookupError, RuntimeError, ValidationError) as error:
        cause = " ".join(str(error).split())
        raise InputError(f"{path} does not fit its settings or the coupling: {cause}") from error
    for name, parameter in network.named_parameters() if "trained" in description else ():
        parameter.requires_grad_(name in description["trained"])
    return network


def load_gated(path: str | PathLike[str], coupling: Coupling | None = None) -> GatedCircuit:
    """Read a network that must be a gated circuit."""
    if not isinstance(network := load_network(path, coupling), GatedCircuit):
        raise InputError(f"{path} does not hold a gated circuit")
    return network


def load_final(folder: Path, coupling: Coupling | None = None) -> GatedCircuit:
    """Read the gated circuit that a stored run ended with."""
    return load_gated(folder / "final.safetensors", coupling)


def _build(tensors: Tensors, description: Mapping[str, Any], coupling: Any) -> nn.Module:
    kind, settings, sizes = _FAMILIES[description["family"]]
    given = {key: TypeAdapter(of).validate_python(description[key]) for key, of in settings.items()}
    if kind is GatedCircuit:
        given["coupling"] = description["coupling"] if coupling is None else coupling
        for key, suffix in {"masks": "_mask", "signs": "_signs"}.items():
            own = (name for name in tensors if name.endswith(suffix) and "." not in name)
            given[key] = {name.removesuffix(suffix): tensors[name] for name in own}
    network = kind(*sizes(tensors), **given, seed=0)
    if isinstance(network, ConductanceNetwork):
        if "w_ei" in description.get("trained", ()):
            network.unfreeze_loop()
        network.loop_strength = description["loop_strength"]
        network.tonic_us = description.get("tonic_us", 0.0)
    return network


def _completed(tensors: Tensors, description: dict[str, Any]) -> dict[str, Any]:
    """The description of a file that names no family, or has only its run's `condition`."""
    settings = description.get("condition", description)
    cells = settings.get("cells")
    if "circuit" in description:
        family = "conductance"
    elif "architecture" in description:
        family = "gated"
    elif "ca3_ca1" in tensors:
        family = "hippocampus"
    elif cells and "w_in" in tensors:
        family = "competitive" if "raised" in tensors else "lif"
    else:
        family = None
    return {"family": family, "cell": cells, "design": cells, **settings}
