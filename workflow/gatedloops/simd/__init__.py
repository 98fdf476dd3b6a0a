"""What the kernels share: lanes, products, activations and spike events."""
