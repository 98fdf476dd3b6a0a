"""Whether the loop acts through its rhythm or only its rate, and what retraining recovers."""
