"""The supported Python interface. docs/api.md shows it in use."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal

import gatedloops.tasks.environments  # noqa: F401
from gatedloops.analysis.stability import step_jacobian
from gatedloops.data.fetch import fetch
from gatedloops.data.mnist import Digits, load_digits
from gatedloops.errors import InputError
from gatedloops.memory import keep_freed_memory
from gatedloops.models.architecture import Architecture, Coincidence, Reader
from gatedloops.models.conductance.network import ConductanceNetwork
from gatedloops.models.gated.network import GatedCircuit
from gatedloops.models.lif.network import LifNetwork
from gatedloops.models.self_gated.network import SelfGatedRnn
from gatedloops.models.self_gated.sequences import Sequences
from gatedloops.models.spiking import LifCell, Stdp
from gatedloops.pipeline import config
from gatedloops.pipeline.inventory import planned_runs
from gatedloops.simd.events import SpikeTrains
from gatedloops.store.entries import STORE
from gatedloops.store.shelf import Shelf
from gatedloops.studies.ping.digits import sample
from gatedloops.studies.ping.evaluate import loop_sweep
from gatedloops.tasks.cognitive import draw_trials
from gatedloops.training.gated_files import load_gated
from gatedloops.training.network_files import load_network, save_network

keep_freed_memory()

save_gated = save_network

__all__ = [
    "Architecture",
    "Coincidence",
    "ConductanceNetwork",
    "GatedCircuit",
    "InputError",
    "LifCell",
    "LifNetwork",
    "Reader",
    "SelfGatedRnn",
    "Sequences",
    "SpikeTrains",
    "Stdp",
    "draw_trials",
    "load_gated",
    "load_network",
    "loop_sweep",
    "mnist",
    "save_gated",
    "save_network",
    "settings",
    "step_jacobian",
    "trained_run",
]


def settings(study: str, changes: Mapping[str, Any] | None = None) -> Any:
    """A study's validated settings. `changes` holds what a file given to --configfile would."""
    studies = config.load(changes).studies
    if study not in studies:
        raise InputError(f"{study} is not one of {', '.join(studies)}")
    return studies[study]


def trained_run(
    study: str, seed: int, changes: Mapping[str, Any] | None = None, **labels: Any
) -> Path:
    """The folder, under the current one, of the run with these labels that keeps its weights."""
    matches = [
        folder
        for folder, run in planned_runs(config.load(changes), study).items()
        if (run.stage, run.seed) == ("train", seed)
        and run.settings.get("keep", True)
        and labels.items() <= run.labels.items()
        and run.labels.get("variant", "primary") == labels.get("variant", "primary")
    ]
    if len(matches) != 1:
        raise InputError(f"{len(matches)} runs of {study} have seed {seed} and labels {labels}")
    if not (folder := Shelf().find(str(matches[0].relative_to(STORE)))):
        fault = "has not been trained, or is damaged"
        raise InputError(f"{matches[0]} {fault}; build the target `{study}` first")
    return folder


def mnist(
    part: Literal["train", "test"],
    images: int | None = None,
    changes: Mapping[str, Any] | None = None,
) -> Digits:
    """All of a part of MNIST, or the sample of `images` that the pipeline would draw."""
    general = config.load(changes).general
    digits = load_digits(fetch("mnist", general.datasets["mnist"], general.data_folder), part)
    return digits if images is None else sample(digits, images)
