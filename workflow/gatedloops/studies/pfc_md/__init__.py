"""Rule switches in an excitatory-inhibitory PFC-MD circuit: Fig. 5 of Zhang et al."""
