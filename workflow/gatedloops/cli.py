"""The `gatedloops` command: Snakemake on this project's workflow, in the current folder."""

import argparse
import sys

from gatedloops.pipeline.job import explained
from gatedloops.project import ROOT


def main() -> None:
    if sys.argv[1:2] == ["verify"]:
        return _verify(sys.argv[2:])
    import snakemake.cli

    from gatedloops.pipeline.invocation import check

    with explained():
        check(sys.argv[1:])
    snakemake.cli.main(["--snakefile", str(ROOT / "Snakefile"), *sys.argv[1:]])


def _verify(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser("gatedloops verify")
    parser.description = "Make a sample of the evidence's runs again, and compare."
    parser.add_argument("study", nargs="?", help="by default, all that the evidence holds")
    parser.add_argument("--minutes", type=float, help="the budget on one core; by default 5")
    given = parser.parse_args(arguments)
    from gatedloops.pipeline.verify import verify

    with explained():
        sys.exit(not verify(given.study, given.minutes))
