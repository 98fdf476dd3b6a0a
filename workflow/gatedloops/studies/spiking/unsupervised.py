"""A spiking layer learning by STDP, with labels given to its units after each epoch."""

import numpy as np

from gatedloops.models.competitive.network import CompetitiveNetwork
from gatedloops.models.lif.network import LifNetwork
from gatedloops.models.spiking import LifCell, Stdp
from gatedloops.randomness import stream
from gatedloops.simd.events import SpikeTrains
from gatedloops.store.workspace import Workspace
from gatedloops.studies.spiking.condition import SpikingCondition
from gatedloops.studies.spiking.images import CHUNK, Images
from gatedloops.training.labels import Labels, Vote


class Unsupervised:
    def __init__(self, run: Workspace, condition: SpikingCondition, rule: Stdp, vote: Vote) -> None:
        self.training, self.test = (Images(run, condition, part) for part in ("train", "test"))
        self.seed, self.rule, self.vote = run.seed, rule, vote
        self.labels = Labels(condition.size, self.test.classes)
        kind = LifNetwork if isinstance(condition.cells, LifCell) else CompetitiveNetwork
        self.network: LifNetwork | CompetitiveNetwork = kind(
            self.test.pixels.shape[1],
            condition.size,
            condition.coupling,
            condition.cells,  # type: ignore[arg-type]
            seed=run.seed,
            recurrent=condition.recurrent,
        ).requires_grad_(False)

    def learn(self, epoch: int) -> None:
        rng = stream(self.seed, "rivals in training", epoch)
        for trains, classes in self.training.batches(CHUNK, epoch):
            self.labels.observe(self.counts(trains, rng, self.rule), classes)
        self.labels.assign()

    def accuracy(self, epoch: int) -> float:
        """In percent, on the test images, with weights and thresholds frozen."""
        rng, correct = stream(self.seed, "rivals in testing", epoch), 0
        for trains, classes in self.test.batches(CHUNK, epoch):
            correct += (self.labels.predict(self.counts(trains, rng), self.vote) == classes).sum()
        return 100 * correct / len(self.test.labels)

    def counts(
        self, trains: SpikeTrains, rng: np.random.Generator, rule: Stdp | None = None
    ) -> np.ndarray:
        network = self.network
        if isinstance(network, LifNetwork):
            return (network.learn(trains, rule) if rule else network(trains)).numpy()
        winners = network(trains, rng, rule).numpy()
        counts = np.zeros((len(winners), len(network.w)))
        np.add.at(counts, (np.nonzero(winners >= 0)[0], winners[winners >= 0]), 1)
        return counts
