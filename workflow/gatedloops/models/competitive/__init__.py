"""Spiking cells that compete through inhibition, and learn by STDP."""
