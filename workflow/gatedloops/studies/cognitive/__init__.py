"""Gated rate networks on five cognitive tasks (Zhang et al. 2025, Fig. 1b-c and 2, ED 1 and 5)."""
