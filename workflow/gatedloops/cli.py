"""The `gatedloops` command: Snakemake on this project's workflow, in the current folder."""

import sys

import snakemake.cli

from gatedloops.project import ROOT


def main() -> None:
    snakemake.cli.main(["--snakefile", str(ROOT / "Snakefile"), *sys.argv[1:]])
