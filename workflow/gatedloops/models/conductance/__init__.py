"""Conductance-based E and I cells, with the PING loop."""
