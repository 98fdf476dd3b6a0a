"""Spiking networks with and without self-coupling: Fig. 4 and ED 7 of Zhang et al."""
