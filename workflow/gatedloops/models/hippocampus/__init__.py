"""The entorhinal and hippocampal areas."""
