"""Networks that share their weights and differ in a few attributes."""

import copy
from typing import TypeVar

from torch import nn

Network = TypeVar("Network", bound=nn.Module)


def view(network: Network, **changes: object) -> Network:
    """The network with these attributes or tensors in place of its own, which stay as they are."""
    changed = copy.copy(network)
    vars(changed).update(changes)
    return changed
