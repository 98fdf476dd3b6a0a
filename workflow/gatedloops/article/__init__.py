"""The article, and the figures that span studies."""
