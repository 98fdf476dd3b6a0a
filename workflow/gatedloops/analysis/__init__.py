"""Measures of recorded activity."""
