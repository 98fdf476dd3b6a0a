"""Which figures there are. A figure's module is read here, not imported, to keep planning quick."""

import ast
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from gatedloops.project import PACKAGE
from gatedloops.store.parsed import remembered


class Figure(NamedTuple):
    """A module in a `figures` folder, with the constants `TABLES` and `LAYOUT` (a mosaic).

    With `FRAMES`, it is also an animation, with a frame for each value of that column. It is
    drawn without any of its `OPTIONAL_TABLES` that were skipped. With `ALL_CLAIMS` it is given the
    whole ledger, and not only its own rows. It gets the rows of each figure in `CLAIMS_OF` as
    "claims/<figure>".
    """

    module: str
    tables: tuple[str, ...]
    layout: str
    frames: str | None = None
    optional_tables: tuple[str, ...] = ()
    all_claims: bool = False
    claims_of: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.module.rpartition(".")[2]

    @property
    def study(self) -> str | None:
        """The study in whose folder it lies."""
        _, layer, folder, *_ = self.module.split(".")
        return folder if layer == "studies" else None

    @property
    def letters(self) -> list[str]:
        return sorted(set(filter(str.isalpha, self.layout)))

    @property
    def outputs(self) -> list[Path]:
        panels = [path for letter in self.letters for path in self.panel_files(letter)]
        return [*map(self.file, ["pdf", "png"] + ["gif"] * bool(self.frames)), *panels]

    def file(self, suffix: str) -> Path:
        return Path(f"figures/{self.name}.{suffix}")

    @property
    def caption(self) -> Path:
        """Written with the manuscript, for Snakemake's report."""
        return Path(f"manuscript/captions/{self.name}.rst")

    def panel_files(self, letter: str) -> tuple[Path, Path]:
        """The panel alone and its source data, named like fig4g or ping_sweep_c."""
        panel = f"{self.name}{'' if self.name[-1].isdigit() else '_'}{letter}"
        return Path(f"figures/panels/{panel}.pdf"), Path(f"results/source_data/{panel}.csv")


@cache
def all_figures() -> dict[str, Figure]:
    figures = {}
    for path in sorted(PACKAGE.glob("**/figures/[!._]*.py"), key=lambda path: path.name):
        values = remembered(_constants, path)
        if "layout" in values:
            module = ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts)
            values = {key: tuple(v) if isinstance(v, list) else v for key, v in values.items()}
            figures[path.stem] = Figure(module, **values)
    return figures


def _constants(source: bytes, path: Path) -> dict[str, Any]:
    body = ast.parse(source, path).body
    named = {ast.unparse(s.targets[0]): s.value for s in body if isinstance(s, ast.Assign)}
    fields = [field for field in Figure._fields if field.upper() in named and "LAYOUT" in named]
    return {field: ast.literal_eval(named[field.upper()]) for field in fields}
