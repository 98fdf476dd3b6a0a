"""Networks that share their weights and differ in a few attributes."""

import copy
from collections.abc import Mapping

from torch import Tensor, nn


def view[Network: nn.Module](network: Network, **changes: object) -> Network:
    """The network with these attributes or tensors in place of its own, which stay as they are."""
    changed = copy.copy(network)
    vars(changed).update(changes)
    return changed


def tensors_of(network: nn.Module) -> dict[str, Tensor]:
    """Its parameters and buffers."""
    parameters = network.named_parameters(remove_duplicate=False)
    return {**dict(parameters), **dict(network.named_buffers(remove_duplicate=False))}


def holding[Network: nn.Module](
    network: Network, tensors: Mapping[str, Tensor], prefix: str = ""
) -> Network:
    """The network with these in place of its `tensors_of`."""
    parts = network._modules.items()
    return view(
        network,
        _parameters={name: tensors.get(prefix + name) for name in network._parameters},
        _buffers={name: tensors.get(prefix + name) for name in network._buffers},
        _modules={name: m and holding(m, tensors, f"{prefix}{name}.") for name, m in parts},
    )
