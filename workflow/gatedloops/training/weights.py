"""Tensors on disk, without pickle, beside what is needed to use them."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import safetensors
import safetensors.torch
from torch import Tensor

from gatedloops.errors import InputError
from gatedloops.files import replacing
from gatedloops.project import provenance

FORMAT = 1


def save(path: Path, tensors: Mapping[str, Tensor], description: Mapping[str, Any]) -> None:
    metadata = {"gatedloops": json.dumps({"format": FORMAT, **provenance(), **description})}
    on_cpu = {
        name: tensor.detach().to("cpu", copy=True).contiguous() for name, tensor in tensors.items()
    }
    with replacing(path) as temporary:
        temporary.write_bytes(safetensors.torch.save(on_cpu, metadata))


def load(path: Path) -> tuple[dict[str, Tensor], dict[str, Any]]:
    try:
        with safetensors.safe_open(path, "pt") as file:
            description = json.loads((file.metadata() or {})["gatedloops"])
            tensors = {name: file.get_tensor(name).clone() for name in file.offset_keys()}
    except (safetensors.SafetensorError, KeyError, json.JSONDecodeError) as error:
        raise InputError(f"{path} is damaged, or is not a gatedloops weights file") from error
    if description["format"] > FORMAT:
        raise InputError(
            f"{path} has format {description['format']}; upgrade gatedloops to read it"
        )
    return tensors, description
