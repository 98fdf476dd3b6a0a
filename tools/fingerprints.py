"""A few numbers for each column and tensor that a run leaves, which move if its values do."""

import math
from pathlib import Path

import numpy as np
import safetensors.numpy

from gatedloops.store.digests import digest
from gatedloops.store.tables import read_table

Print = tuple[str, float, float]
"""A digest of what must be equal, the norm, and the product with a fixed random vector."""
Fingerprint = dict[str, Print]

ROUNDING, ROUNDING_OF_MOMENTS = 1e-4, 1e-3
"""Of the norm. The random product moves by about the norm of any change.

Clipping scales the moments by a long float32 sum, which moves by 1e-4 from one CPU to another.
"""
_OPTIMISER = "optimiser"


def fingerprint(folder: Path) -> Fingerprint:
    """A checkpoint holds Adam's moments, and so shows the gradients' size, which updates hide."""
    found = {}
    for path in sorted(folder.iterdir()):
        if path.suffix == ".csv":
            for name, column in read_table(path).items():
                found[f"{path.name}/{name}"] = _print(column.to_numpy())
            continue
        for name, tensor in safetensors.numpy.load_file(path).items():
            if not path.name.startswith("."):
                found[f"{path.name}/{name}"] = _print(tensor)
            elif name.startswith("state/"):
                found[f"{_OPTIMISER}/{path.name}/{name}"] = ("", _print(tensor)[1], 0.0)
    return found


def difference(old: Fingerprint, new: Fingerprint) -> str | None:
    """The first thing that differs by more than rounding.

    A new column differs, since stored runs lack it. A new tensor does not, since their weights
    still open. Nor does another name or order for the optimiser's state.
    """
    state = [found for name, found in new.items() if name.startswith(_OPTIMISER)]
    for name, known in old.items():
        if name.startswith(_OPTIMISER):
            agrees = any(_agree(known, found, ROUNDING_OF_MOMENTS) for found in state)
        else:
            agrees = name in new and _agree(known, new[name], ROUNDING)
        if not agrees:
            return name
    files = {name.partition("/")[0] for name in old}
    added = (name for name in new if name not in old and not name.startswith(_OPTIMISER))
    return next((n for n in added if ".csv/" in n or n.partition("/")[0] not in files), None)


def _print(values: np.ndarray) -> Print:
    if values.dtype == object:
        return digest(list(map(str, values)))[:6], 0.0, 0.0
    flat = values.astype(float).ravel()
    finite = np.isfinite(flat)
    exact = digest([flat.size, np.flatnonzero(~finite).tolist(), list(map(str, flat[~finite]))])
    direction = np.random.RandomState(0).standard_normal(finite.sum())
    return exact[:6], math.sqrt(math.fsum(flat[finite] ** 2)), math.fsum(flat[finite] * direction)


def _agree(old: Print, new: Print, share: float) -> bool:
    allowed = share * old[1] + 1e-12
    return old[0] == new[0] and abs(old[1] - new[1]) <= allowed and abs(old[2] - new[2]) <= allowed
