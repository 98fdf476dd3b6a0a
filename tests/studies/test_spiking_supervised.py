from pathlib import Path

import pytest
import torch

from gatedloops.models.architecture import Coincidence
from gatedloops.models.spiking import LifCell
from gatedloops.store.workspace import Workspace
from gatedloops.studies.spiking.condition import SpikingCondition, Stimuli
from gatedloops.studies.spiking.supervised import Supervised
from gatedloops.training.descent import Descent
from gatedloops.training.optimiser import Optimiser

COUPLINGS = [None, Coincidence(decay=0, gain=1), Coincidence(decay=0.5, gain=0.5)]


@pytest.mark.parametrize("coupling", COUPLINGS)
@pytest.mark.parametrize(("size", "batch", "recurrent"), [(9, 1, 1), (70, 11, 1), (32, 50, 0)])
def test_the_fused_update_has_the_losses_and_gradients_of_the_definition(
    coupling, size, batch, recurrent
):
    condition = SpikingCondition(
        task="line",
        stimuli=Stimuli(training_images=14, test_images=2, steps=15, peak_probability=0.4),
        size=size,
        coupling=coupling,
        recurrent=bool(recurrent),
        cells=LifCell(),
    )
    optimiser = Optimiser(batch_size=batch, learning_rate=1e-3, clip_norm=None, epochs=1)

    def learned(fused):
        problem = Supervised(
            Workspace(0, Path(), {}, {}), condition, optimiser, torch.device("cpu")
        )
        problem.classifier.layer.fused = fused
        descent = Descent(problem.model, optimiser)
        trained = [p for p in problem.model.parameters() if p.requires_grad]
        return [
            [torch.tensor(descent.update(loss)), *(p.grad.clone() for p in trained)]
            for loss in problem.updates(1)
        ]

    ours, defined = learned(True), learned(False)
    assert len(ours) == -(-14 // batch)
    assert all(part.any() for part in defined[-1])
    torch.testing.assert_close(ours, defined, rtol=1e-3, atol=1e-5)
