"""Whether multiplicative coupling learns faster through its gate, or only by a lower gain."""
