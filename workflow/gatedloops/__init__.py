"""Replications of two studies of feedback loops in neural networks."""
