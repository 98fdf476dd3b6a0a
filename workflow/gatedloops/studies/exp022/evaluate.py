"""What is measured on each family's networks after their last epoch."""

import numpy as np
import pandas as pd

from gatedloops.analysis.spectra import fundamental, largest_peak, rhythmicity, spectrum
from gatedloops.data.mnist import load_digits
from gatedloops.randomness import stream
from gatedloops.store.tables import read_table
from gatedloops.store.workspace import Tables, Workspace
from gatedloops.studies.ping.classifier import encode, respond, score
from gatedloops.studies.ping.digits import first_zero, sample
from gatedloops.training.network_files import load_network


def final(
    run: Workspace, images: int, peaks_hz: list[float], band_hz: tuple[float, float]
) -> Tables:
    """The peak is that of the test images' mean E spectrum. The contrast is on the first 0."""
    folder, test = run.parents["classifier"], load_digits(run.datasets["mnist"], "test")
    network, digits = load_network(folder / "final.safetensors"), sample(test, images)
    dt_ms, batches = (
        network.circuit.dt_ms,
        encode(network, digits, peaks_hz, stream(run.seed, "test")),
    )
    row = score(respond(network, batches), digits.labels)
    activity = np.vstack([np.diff(network.fired(spikes)[0].starts) for spikes in batches])
    peak = largest_peak(*spectrum(activity, dt_ms), band_hz) if row["i_rate_hz"] else np.nan
    (zero,) = encode(network, first_zero(test), [max(peaks_hz)], stream(run.seed, "raster"))
    on_zero = np.diff(network.fired(zero)[0].starts)
    row |= {
        "validation_accuracy": read_table(folder / "learning.csv").validation_accuracy.iloc[-1],
        "peak_hz": peak,
        "contrast": rhythmicity(on_zero, dt_ms, fundamental(on_zero, dt_ms, band_hz)),
    }
    return {"scores": pd.DataFrame([row])}
