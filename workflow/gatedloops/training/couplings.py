"""How settings name the coupling of a gated circuit: a built-in one, or `<file>.py:<name>`."""

from typing import Annotated

from pydantic import AfterValidator

from gatedloops import user_code
from gatedloops.models.architecture import COUPLINGS


def check_coupling(name: str, known: tuple[str, ...] = COUPLINGS) -> str:
    if not user_code.digest_of(name) and name not in known:
        raise ValueError(f"expected <file>.py:<name>, or one of {', '.join(known)}")
    return name


def _without_constant(name: str) -> str:
    return check_coupling(name, tuple(known for known in COUPLINGS if known != "constant"))


CouplingName = Annotated[str, AfterValidator(_without_constant)]
"""As a user writes it. Only the cognitive tasks have a rule for the gate of `constant`."""

PinnedCoupling = Annotated[str, AfterValidator(user_code.pinned)]
"""As a run has it: with the digest of any code of the user's."""
