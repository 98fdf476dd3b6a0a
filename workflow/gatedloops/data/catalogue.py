"""What config/datasets.yaml says of a data set, and what is known of a user's images."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from gatedloops.schema import Settings

Sha256 = Annotated[str, Field(pattern="^[0-9a-f]{64}$")]
Package = Annotated[str, Field(pattern=r"^\w[\w.-]*(@|==?)[\w.]+$")]


class CanonicalFile(Settings):
    """A user may have it unpacked: as a file with `unpacked_sha256`, or as `unpacked_folder`."""

    sha256: Sha256
    unpacked_sha256: Sha256 | None = None
    unpacked_folder: str | None = None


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


class OwnImages(Settings):
    """Images in place of MNIST. `training` and `test` count them. `digest` is as a data set's."""

    path: Path
    digest: Sha256
    pixels: int
    classes: int
    training: int
    test: int


def by_name(
    wanted: Iterable[str | OwnImages], catalogue: Mapping[str, Dataset]
) -> dict[str, Dataset | OwnImages]:
    """What a run asks for, under the names by which it finds them."""
    return dict((d, catalogue[d]) if isinstance(d, str) else ("mnist", d) for d in wanted)


def prepared_path(name: str, dataset: Dataset | OwnImages) -> Path:
    stem = "images" if isinstance(dataset, OwnImages) else name
    return Path("results/data") / f"{stem}-{dataset.digest[:16]}.npz"
