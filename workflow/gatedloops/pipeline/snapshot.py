"""`python -m gatedloops.pipeline.snapshot <settings> <folder>` keeps a build for readers."""

import shutil
import sys
from pathlib import Path

import yaml

from gatedloops.pipeline import config
from gatedloops.pipeline.plan import MANUSCRIPT, Plan

PICTURES = ("overview", "ping_controls")


def keep(settings: Path, folder: Path) -> None:
    """The article, both ledgers, the pictures, and every table on which a claim rests."""
    plan = Plan(config.load(yaml.safe_load(settings.read_bytes())))
    cited = {claim.evidence.table for claim in plan.general.claims.values() if claim.evidence}
    names = [name for name in plan.tables if name in cited or name.endswith(("/runs", "/answers"))]
    files = {Path("tables", f"{name}.csv"): plan.table_path(name) for name in names}
    whole = [MANUSCRIPT, Path("results/claims.csv"), Path("results/statistics.csv")]
    for path in whole + [plan.figures[name].file("png") for name in PICTURES]:
        files[Path(path.name)] = path
    if missing := [str(path) for path in files.values() if not path.exists()]:
        sys.exit(f"Build with {settings} first: there is no {missing[0]}")
    for name, path in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, folder / name)


if __name__ == "__main__":
    keep(*map(Path, sys.argv[1:]))
