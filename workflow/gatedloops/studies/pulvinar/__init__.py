"""The PPC-pulvinar-PFC circuit: Fig. 6 and ED 8 of Zhang et al."""
