"""Run the named benchmark modules, or all of them, on one core."""

import importlib
import os
import sys
from pathlib import Path

from gatedloops.memory import keep_freed_memory

SUITES = (
    "classifier",
    "circuit",
    "gated",
    "spiking_bptt",
    "spiking_stdp",
    "reinforcement",
    "self_gated",
    "images",
    "areas",
)
ON_A_GPU = ("gpu", "gpu_jax")
OUTPUT = Path("results/benchmarks.csv")


def main(suites: list[str]) -> None:
    if unknown := set(suites) - {*SUITES, *ON_A_GPU}:
        sys.exit(f"{', '.join(unknown)} is not one of {', '.join(SUITES + ON_A_GPU)}")
    # Before any numerical library is imported, since they size their thread pools on import.
    os.environ |= {"OMP_NUM_THREADS": "1", "XLA_PYTHON_CLIENT_PREALLOCATE": "false"}
    if set(suites).isdisjoint(ON_A_GPU):
        os.environ["JAX_PLATFORMS"] = "cpu"
        if hasattr(os, "sched_setaffinity"):
            os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    keep_freed_memory()  # as every job does; the peers gain from it too
    import pandas as pd

    from gatedloops.store.tables import write_table

    rows = []
    for suite in suites or SUITES:
        for row in importlib.import_module(f"benchmarks.{suite}").rows():
            print(f"{row.workload}, {row.size}, {row.peer}: {row.ratio:.1f}x", flush=True)
            rows.append({**row._asdict(), "ratio": row.ratio})
    write_table(pd.DataFrame(rows), OUTPUT)
    print(f"Wrote {OUTPUT}")


main(sys.argv[1:])
