"""The untrained PING circuit (pinglab exp023)."""
