"""MNIST classifiers with and without the PING loop (pinglab exp022 and exp038)."""
