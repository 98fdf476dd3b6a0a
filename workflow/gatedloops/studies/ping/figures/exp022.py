"""How the classifiers learn, and how they fire once trained."""

from functools import partial

from gatedloops.plotting import rasters
from gatedloops.plotting.panel import Panel, Tables
from gatedloops.plotting.style import NAMES
from gatedloops.studies.ping.figures import families

TABLES = ("ping/learning", "ping/trained_rasters")
LAYOUT = "ab;cd"
ROW_INCHES = (2.2, 2.8)


def panels(tables: Tables) -> dict[str, Panel]:
    learning, spikes = (tables[name] for name in TABLES)

    published = tables["claims"].set_index("claim").published

    def curves(title: str, column: str, label: str, top: float | None) -> Panel:
        measure = column.removeprefix("validation_").removesuffix("_hz")
        claims = ("exp022_" + learning.network + f"_{measure}")[
            learning.epoch == learning.epoch.max()
        ]
        data = learning[["network", "seed", "epoch", "selected", column]]
        data = data.assign(published=claims.map(published))
        return Panel(title, partial(families.curves, label=label, top=top), data)

    def raster(network: str) -> Panel:
        data = spikes.loc[spikes.network == network, rasters.COLUMNS]
        return Panel(f"{NAMES[network]} on a 0", rasters.raster, data)

    return {
        "a": curves("Learning", "validation_accuracy", "Validation accuracy (%)", 100),
        "b": curves("Activity", "validation_e_rate_hz", "Mean E rate (Hz)", None),
        "c": raster("coba"),
        "d": raster("ping"),
    }
