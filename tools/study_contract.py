"""A contract for import-linter that takes its exceptions from what each study declares."""

import importlib

from grimp import ImportGraph
from importlinter import Contract, ContractCheck, output

_STUDIES = "gatedloops.studies"


class IndependentStudies(Contract):
    def check(self, graph: ImportGraph, verbose: bool) -> ContractCheck:
        studies = {m for m in graph.find_children(_STUDIES) if f"{m}.settings" in graph.modules}
        chains = []
        for study in sorted(studies):
            declared = importlib.import_module(f"{study}.settings").STUDY.others().values()
            for other in sorted(studies - {study, *(f"{_STUDIES}.{name}" for name in declared)}):
                chains += sorted(graph.find_shortest_chains(study, other))
        return ContractCheck(kept=not chains, metadata={"chains": chains})

    def render_broken_contract(self, check: ContractCheck) -> None:
        for chain in check.metadata["chains"]:
            output.print_error(" -> ".join(chain))
