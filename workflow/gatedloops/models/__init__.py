"""The equations, in torch."""
