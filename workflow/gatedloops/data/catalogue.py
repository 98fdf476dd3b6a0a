"""What config/datasets.yaml says of a data set."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from gatedloops.schema import Settings

Sha256 = Annotated[str, Field(pattern="^[0-9a-f]{64}$")]
Package = Annotated[str, Field(pattern=r"^\w[\w.-]*(@|==?)[\w.]+$")]


class CanonicalFile(Settings):
    """`unpacked_sha256` lets a user's folder hold the file without its .gz, as browsers save it."""

    sha256: Sha256
    unpacked_sha256: Sha256 | None = None


class ArchiveCopy(Settings):
    registry: Literal["npm", "pypi"]
    package: Package
    archive: str
    sha256: Sha256


class CondaCopy(Settings):
    """Of a package on conda-forge, only these `members` are kept."""

    registry: Literal["conda"]
    package: Package
    members: dict[str, Sha256]


class Dataset(Settings):
    """Each of `hosts` serves every file. `digest` is of the prepared arrays, from any source."""

    digest: Sha256
    hosts: list[str] = Field(min_length=1)
    files: dict[str, CanonicalFile]
    registry_copy: Annotated[ArchiveCopy | CondaCopy, Field(discriminator="registry")] | None = None


def prepared_path(name: str, dataset: Dataset) -> Path:
    return Path("results/data") / f"{name}-{dataset.digest[:16]}.npz"
