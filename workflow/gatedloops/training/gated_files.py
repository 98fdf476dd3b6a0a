"""The names by which the studies keep a gated circuit on disk."""

from gatedloops.training.network_files import load_final, load_gated
from gatedloops.training.network_files import save_network as save_gated

__all__ = ["load_final", "load_gated", "save_gated"]
