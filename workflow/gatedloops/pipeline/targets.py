"""Refusing a target that the settings do not make. Snakemake would take an old file for it."""

import itertools
import os
import re
from collections.abc import Iterable, Sequence

from gatedloops.errors import InputError
from gatedloops.pipeline.plan import Plan
from gatedloops.suggestions import did_you_mean

NOT_PLANNED = (
    "Check its name and scale, your --configfile, the setting `skip`, and for exp022 the setting "
    "`families`."
)
_OUTPUT = re.compile(r"(figures|manuscript|results(?!/(store|jobs|data)/))/.*")


def why_not(plan: Plan) -> str:
    held = f" The evidence holds these studies: {', '.join(plan.studies) or 'none'}."
    return NOT_PLANNED + (held if plan.general.evidence else "")


def check_targets(arguments: Sequence[str], plan: Plan, rules: Iterable[str]) -> None:
    """`arguments` are Snakemake's. A rule's name is recognised only before the first option."""
    first = list(itertools.takewhile(lambda word: not word.startswith("-"), arguments))
    words = [word for word in first if "/" not in word]
    paths = [
        os.path.normpath(word) for word in arguments if word.endswith((".pdf", ".png", ".gif"))
    ]
    paths += [
        os.path.normpath(word) for word in arguments if word.endswith(".csv") or word in first
    ]
    known = [*rules, *map(str, plan.outputs())]
    for target in [*words, *filter(_OUTPUT.fullmatch, paths)]:
        if target not in known:
            named = [name for name in known if re.search(rf"/{re.escape(target)}\.pdf$", name)]
            alike = [name for name in known if ("/sweeps/" in name) == ("/sweeps/" in target)]
            hint = f"; did you mean {named[0]}?" if named else did_you_mean(target, alike)
            raise InputError(f"These settings do not make {target}{hint or '.'} {why_not(plan)}")
