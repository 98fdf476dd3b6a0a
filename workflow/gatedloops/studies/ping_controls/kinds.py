"""The ways of lowering the E rate."""

from typing import Literal, get_args

Kind = Literal["loop", "input_scale", "tonic", "shuffled", "rhythmic"]
KINDS: tuple[Kind, ...] = get_args(Kind)
