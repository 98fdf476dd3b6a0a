"""What the figures share. It reads tables only."""
