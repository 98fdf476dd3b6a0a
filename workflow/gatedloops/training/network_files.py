"""A network of any family on disk, with the settings that build it again."""

import pkgutil
from collections.abc import Callable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple, get_type_hints

from pydantic import TypeAdapter, ValidationError
from torch import Tensor, nn

from gatedloops.errors import InputError
from gatedloops.training import weights

Tensors = Mapping[str, Tensor]


class _Family(NamedTuple):
    """A class, the settings that it takes and keeps by name, and its sizes.

    The class is named and not imported, so that an edit to one family retrains no other.
    """

    name: str
    settings: tuple[str, ...]
    sizes: Callable[[Tensors], tuple[int, ...]]

    @property
    def kind(self) -> Any:
        return pkgutil.resolve_name(f"gatedloops.models.{self.name}")

    def adapters(self) -> dict[str, TypeAdapter[Any]]:
        types = get_type_hints(self.kind.__init__)
        return {key: TypeAdapter(types[key]) for key in self.settings}

    def has(self, network: nn.Module) -> bool:
        names = (f"{kind.__module__}:{kind.__name__}" for kind in type(network).__mro__)
        return f"gatedloops.models.{self.name}" in names


def _ends(first: str, last: str) -> Callable[[Tensors], tuple[int, ...]]:
    return lambda tensors: (tensors[first].shape[1], len(tensors[last]))


def _layer(tensors: Tensors) -> tuple[int, ...]:
    return tuple(tensors["w_in"].shape)


_ENDS = _ends("w_in", "w_out")
_FAMILIES = {
    "conductance": _Family(
        "conductance.network:ConductanceNetwork", ("circuit", "readout"), lambda _: ()
    ),
    "gated": _Family("gated.network:GatedCircuit", ("architecture",), _ENDS),
    "gru": _Family("gated.gru:Gru", ("architecture",), _ends("cell.weight_ih_l0", "w_out")),
    "lif": _Family("lif.network:LifNetwork", ("coupling", "cell"), _layer),
    "competitive": _Family(
        "competitive.network:CompetitiveNetwork", ("coupling", "design"), _layer
    ),
    "self_gated": _Family("self_gated.network:SelfGatedRnn", ("gate", "design"), _ENDS),
    "hippocampus": _Family("hippocampus.network:Hippocampus", ("coupling", "areas"), _ENDS),
}


def save_network(network: nn.Module, path: str | PathLike[str], **notes: Any) -> None:
    """Write the network's tensors and settings, and any `notes`, to a safetensors file."""
    name = next((name for name, f in _FAMILIES.items() if f.has(network)), None)
    if name is None:
        raise InputError(f"a {type(network).__name__} is not one of gatedloops's networks")
    tensors = network.state_dict()
    description = {
        key: adapter.dump_python(getattr(network, key), mode="json")
        for key, adapter in _FAMILIES[name].adapters().items()
    }
    if name == "gated":
        description["coupling"] = network.name
    if name == "conductance":
        description["loop_strength"], description["tonic_us"] = tensors.pop("_extra_state").tolist()
    description["trained"] = [key for key, p in network.named_parameters() if p.requires_grad]
    weights.save(Path(path), tensors, {**notes, "family": name, **description})


def load_network(path: str | PathLike[str], coupling: Any = None) -> Any:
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


def _build(tensors: Tensors, description: Mapping[str, Any], coupling: Any) -> nn.Module:
    family = _FAMILIES[name := description["family"]]
    given = {key: of.validate_python(description[key]) for key, of in family.adapters().items()}
    if name == "gated":
        given["coupling"] = description["coupling"] if coupling is None else coupling
        for key, suffix in {"masks": "_mask", "signs": "_signs"}.items():
            own = (each for each in tensors if each.endswith(suffix) and "." not in each)
            given[key] = {each.removesuffix(suffix): tensors[each] for each in own}
    network = family.kind(*family.sizes(tensors), **given, seed=0)
    if name == "conductance":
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
