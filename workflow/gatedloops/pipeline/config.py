"""The shipped settings, a user's changes to them, and their validation."""

import importlib
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, Field, ValidationError, model_validator

from gatedloops.data.catalogue import Dataset
from gatedloops.errors import InputError
from gatedloops.pipeline.claim_files import shipped_claims, shipped_controls
from gatedloops.pipeline.sweep_settings import SweepName, SweepSettings
from gatedloops.project import PACKAGE, ROOT
from gatedloops.schema import Count, NonNegative, Settings, Several
from gatedloops.statistics.claims import Claim, Name, PositiveControl
from gatedloops.studies.design import Scale, Study, merge, overlay
from gatedloops.suggestions import did_you_mean
from gatedloops.training.optimiser import Device
from gatedloops.yaml_files import read_yaml

_CONFIG = ROOT / "config"
_MOST_POINTS, _MOST_FAULTS = 100_000, 10
_CHOICES = re.compile(r"(?:(?<=')|(?<=one of )|(?<=, ))\w+(?:(?=')|(?=,)|$)")
"""The values that a message lists."""

Code = Annotated[str, BeforeValidator(lambda value: str(value) if type(value) is int else value)]
"""Text that may be all digits. Any other number has lost its spelling, and needs quotes."""
SlurmName = Annotated[Code, Field(pattern=r"^\w[\w.,@-]*$")]


class Slurm(Settings):
    account: SlurmName | None
    partition: SlurmName | None
    gpu_partition: SlurmName | None
    max_minutes: Count


class General(Settings):
    scale: Scale
    device: Device
    data_folder: Path
    skip: Several[str]
    verdicts: bool
    tiny: bool
    evidence: Literal["reference", "extend"] | None
    confirm: Code | None
    pack_seconds: NonNegative
    slurm: Slurm
    datasets: dict[Name, Dataset]
    claims: dict[Name, Claim]
    positive_controls: dict[Name, PositiveControl]
    sweeps: dict[SweepName, SweepSettings]

    @model_validator(mode="after")
    def _check(self) -> Self:
        known = [*study_names(), *self.datasets]
        if unknown := set(self.skip) - set(known):
            raise ValueError(f"skip: {', '.join(unknown)} is not one of {', '.join(known)}")
        return self

    def skips(self, dataset: str) -> bool:
        """Skipping imdb also skips its part, imdb_half."""
        return dataset in self.skip or dataset.partition("_")[0] in self.skip


@dataclass(frozen=True)
class Configuration:
    """`studies` has the skipped ones too. `changes` is what the user gave, and `by_study` what
    that comes to for each study.
    """

    changes: Mapping[str, Any]
    by_study: Mapping[str, Any]
    general: General
    studies: dict[str, Study]

    def skips(self, study: str) -> bool:
        """Skipping a study also skips those that build on it."""
        return not {study, self.studies[study].builds_on}.isdisjoint(self.general.skip)


def study_names() -> list[str]:
    """Those with code, and so not the copies that editors and macOS leave in config/studies/."""
    names = (path.stem for path in (_CONFIG / "studies").glob("*.yaml"))
    return sorted(name for name in names if (PACKAGE / "studies" / name / "settings.py").exists())


def load(changes: Mapping[str, Any] | None = None, *, scale: Scale | None = None) -> Configuration:
    """Apply `changes` to the shipped settings. `scale` overrules every other choice of scale."""
    general, by_study = general_settings(changes)
    studies = {
        name: study(name, scale or own.get("scale", general.scale), by_study, general.device)
        for name, own in by_study.items()
    }
    return Configuration(changes or {}, by_study, general, studies)


def general_settings(changes: Mapping[str, Any] | None = None) -> tuple[General, dict[str, Any]]:
    """Those of no one study, and what the `changes` come to for each study."""
    shipped = {"datasets": _read("datasets"), "claims": shipped_claims(), **_read("config")}
    shipped["positive_controls"] = shipped_controls()
    values = overlay(shipped, changes or {})
    # The reference settings leave out what the evidence lacks, and a whole scale must not.
    if values["evidence"] and not (values["evidence"] == "extend" and "scale" in (changes or {})):
        values = overlay(overlay(shipped, _read("reference")), changes or {})
    by_study = {name: values.pop(name, None) for name in study_names()}
    by_study = {name: {} if own is None else own for name, own in by_study.items()}
    general = _validate(General, values, known=[*values, *by_study, *SweepSettings.model_fields])
    for name, own in by_study.items():
        if not isinstance(own, Mapping):
            raise InputError(f"Bad settings:\n  {name}: expected keys and values, not {own!r}")
    if general.tiny:
        by_study = overlay({name: tiny_settings(name) for name in by_study}, by_study)
    return general, by_study


def study(
    name: str, scale: Scale, changes: Mapping[str, Any] | None = None, offered: Device = "cpu"
) -> Study:
    """A study's settings: `paper`, then what `laptop` cuts, then its entry in `changes`.

    If it names no device, it takes its base's, or the one `offered` if it gains from that.
    """
    scales = _read(f"studies/{name}")
    values = overlay(scales["paper"], scales["laptop"] if scale == "laptop" else {})
    model: type[Study] = importlib.import_module(f"gatedloops.studies.{name}.settings").STUDY
    changed: dict[str, Any] = merge(values, (changes or {}).get(name, {})) | {"scale": scale}
    for key, other in model.others().items():
        if key in changed:
            raise InputError(f"Bad settings:\n  {name}.{key}: change {other} instead")
        changed[key] = study(other, scale, changes, offered)
    if model.builds_on:
        changed.setdefault("device", changed["base"].device)
    changed.setdefault("device", offered if model.gains_from_gpu else "cpu")
    settings = _validate(model, changed, name, known=[*keys_of(name), "device", "scale"])
    for path, value in _entries(changed, name):
        if isinstance(value, list) and settings.seeds * len(value) > _MOST_POINTS:
            raise InputError(
                f"Bad settings:\n  {'.'.join(path)}: {len(value):,} values × "
                f"{settings.seeds:,} seeds is past the limit of {_MOST_POINTS:,}"
            )
    return settings


def keys_of(study: str) -> list[str]:
    """At every depth."""
    return [path[-1] for path, _ in _entries(_read(f"studies/{study}")["paper"])]


def tiny_settings(name: str) -> dict[str, Any]:
    """The changes with which a study runs in seconds."""
    path = PACKAGE / "studies" / name / "tiny.yaml"
    return read_yaml(path) if path.exists() else {}


def _read(name: str) -> dict[str, Any]:
    return read_yaml(_CONFIG / f"{name}.yaml")


def _entries(values: Mapping[str, Any], *place: str) -> Iterator[tuple[tuple[str, ...], Any]]:
    for key, value in values.items():
        yield (*place, str(key)), value
        yield from _entries(value, *place, key) if isinstance(value, Mapping) else ()


def _validate[Model: BaseModel](
    model: type[Model], values: Any, *place: str, known: list[str]
) -> Model:
    try:
        return model.model_validate(values)
    except ValidationError as error:
        raise bad_settings(error, *place, known=known) from None


def bad_settings(error: ValidationError, *place: str, known: list[str]) -> InputError:
    lines = ["Bad settings:"]
    for fault in error.errors()[:_MOST_FAULTS]:
        key, reason = [*place, *map(str, fault["loc"])], fault["msg"].removeprefix("Value error, ")
        if fault["type"] == "extra_forbidden":
            reason = "unknown key" + did_you_mean(key[-1], list(map(str, known)))
        elif not isinstance(fault["input"], Mapping):
            reason += f" (given {fault['input']!r:.60})"
            if isinstance(fault["input"], str):
                reason += did_you_mean(fault["input"], _CHOICES.findall(fault["msg"]))
        lines.append(f"  {'.'.join(key)}: {reason}" if key else f"  {reason}")
    return InputError("\n".join(lines))
