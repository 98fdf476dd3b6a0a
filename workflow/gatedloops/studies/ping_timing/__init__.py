"""Whether the timing of inhibition matters, or only its amount."""
