"""A folder a study: its conditions, its training and its measurements."""
