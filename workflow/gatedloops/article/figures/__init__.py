"""Figures that span studies."""
