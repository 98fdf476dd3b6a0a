"""The self-gated RNN on text and images: Fig. 1f-i and ED 3 of Zhang et al."""
