seeds: 2
block_ms: 4
sigmas_ms: {cell: [1], burst: [1]}
restored: {other_sigmas_ms: [], training_images: 40, penalties: [0.001]}
