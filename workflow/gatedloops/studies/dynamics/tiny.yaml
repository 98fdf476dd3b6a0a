seeds: 2
context_pairs: 2
