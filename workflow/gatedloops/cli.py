"""The `gatedloops` command. What is not one of its own commands goes to Snakemake."""

import argparse
import sys
from collections.abc import Sequence
from importlib import metadata

from gatedloops.project import ROOT

HELP = """\
usage: gatedloops [target ...] [--configfile mine.yaml] [--config key=value ...]
       gatedloops list | explain <claim> | verify [study]

Replicates two studies of feedback loops in neural networks, in the current folder.

  list               the studies, figures and sweeps: what is built, and what the rest costs
  explain <claim>    a claim's statement, numbers and test, and why its verdict follows
  verify [study]     make a sample of the shipped runs again, and compare
  --version

Targets go first. Without one, everything is built.
  figures/fig4.pdf, ping       one figure, or one study
  figures/sweeps/<name>.pdf    a sweep of your own, from `sweeps:` in your settings
  runs, prune                  list the stored runs, or the unused ones

  --config evidence=reference  read the shipped measurements, and train nothing
  --config scale=paper         the published protocols and seed counts
  -n, --cores 4                a dry run; fewer cores than all
  --workflow-profile slurm     train on a cluster

Any other option is Snakemake's: snakemake --help"""


def main() -> None:
    arguments = sys.argv[1:]
    if arguments[:1] in (["--version"], ["-v"]):
        return print("gatedloops", metadata.version("gatedloops"))
    own = arguments[:1] in (["list"], ["explain"], ["verify"])
    if not own and {"--help", "-h"} & set(arguments):
        return print(HELP)
    from gatedloops.pipeline.invocation import typed_changes
    from gatedloops.pipeline.job import explained

    with explained():
        if own:
            return _command(arguments)
        typed_changes(arguments)  # Snakemake would end in a traceback on some bad files
    import snakemake.cli

    snakemake.cli.main(["--snakefile", str(ROOT / "Snakefile"), *arguments])


def _command(arguments: Sequence[str]) -> None:
    from gatedloops.pipeline import config, explanation, listing
    from gatedloops.pipeline.invocation import typed_changes
    from gatedloops.pipeline.plan import Plan

    given, changes = _parser().parse_args(arguments), typed_changes(arguments)
    if given.command == "verify":
        from gatedloops.pipeline.verify import verify

        sys.exit(not verify(given.study, given.minutes, changes))
    settings = config.load(changes)
    if given.command == "list":
        print(*listing.listing(Plan(settings)), sep="\n")
    else:
        print(*explanation.explanation(given.claim, settings.general.claims), sep="\n")


def _parser() -> argparse.ArgumentParser:
    settings = argparse.ArgumentParser(add_help=False)
    settings.add_argument("--configfile", nargs="+", metavar="FILE", help="your settings")
    settings.add_argument("--config", nargs="+", metavar="KEY=VALUE", help="changes to them")
    parser = argparse.ArgumentParser("gatedloops")
    commands = parser.add_subparsers(dest="command")
    commands.add_parser("list", parents=[settings])
    commands.add_parser("explain", parents=[settings]).add_argument("claim")
    verify = commands.add_parser("verify", parents=[settings])
    verify.add_argument("study", nargs="?", help="by default, all that the evidence holds")
    verify.add_argument("--minutes", type=float, help="the budget on one core; by default 5")
    return parser
