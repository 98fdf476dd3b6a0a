"""What needs no training: phase portraits and recordings (Zhang et al. 2025, ED 4 and 6)."""
