"""Three-unit gated networks that integrate evidence (Zhang et al. 2025, Fig. 1d-e, ED 2)."""
