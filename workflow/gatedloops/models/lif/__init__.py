"""Leaky integrate-and-fire cells with coincidence-gated synapses."""
