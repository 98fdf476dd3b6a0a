"""Fine-tuning a suppressed classifier's input and readout weights."""

from gatedloops.store.workspace import Tables, Workspace
from gatedloops.studies.ping.digits import split
from gatedloops.studies.ping.task import Task
from gatedloops.studies.ping.train import Classification, learn
from gatedloops.studies.ping_controls.kinds import Kind
from gatedloops.studies.ping_controls.suppression import matched
from gatedloops.training.cards import require
from gatedloops.training.optimiser import Device, Optimiser


def fine_tune(
    run: Workspace, task: Task, kind: Kind, images: int, optimiser: Optimiser, device: Device
) -> Tables:
    """Train under the suppression as it was fitted, so that the rate is free to change."""
    control, (training, validation) = matched(run)[kind], split(run.datasets["mnist"], task)
    problem = Classification(
        control.network().to(require(device)),
        (training.take(slice(images)), validation),
        task.model_copy(update={"validation_encodings": 1}),
        optimiser,
        run.seed,
        control.accompany,
        "fine-tuning",
    )
    return learn(run, problem)
