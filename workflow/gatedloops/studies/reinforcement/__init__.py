"""Actor-critic on cognitive and control tasks: Fig. 3 of Zhang et al."""
