"""Trial generators."""
