"""Fused CPU recurrences, in Numba."""
