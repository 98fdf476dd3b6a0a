"""Reading the YAML files that hold settings and claims."""

from functools import cache
from pathlib import Path
from typing import Any

import yaml

from gatedloops.errors import InputError


def refuse_repeated_keys(path: Path) -> None:
    """YAML keeps only the last of two equal keys, which would drop settings in silence."""
    waiting = [yaml.compose(path.read_bytes())]
    for node in waiting:
        pairs = node.value if isinstance(node, yaml.MappingNode) else []
        seen = set()
        for key, value in pairs:
            if str(key.value) in seen:
                raise InputError(
                    f"{path}, line {key.start_mark.line + 1}: {key.value} is given twice"
                )
            seen.add(str(key.value))
            if value not in waiting:
                waiting.append(value)


@cache
def read_yaml(path: Path) -> dict[str, Any]:
    try:
        refuse_repeated_keys(path)
        return yaml.safe_load(path.read_bytes()) or {}
    except yaml.YAMLError as error:
        raise InputError(f"{path} is not valid YAML: {error}") from error
