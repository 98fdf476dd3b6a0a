"""Finished runs, kept by a digest of everything that decides their result."""
