"""Data sets: fetch, verify, prepare and split."""
