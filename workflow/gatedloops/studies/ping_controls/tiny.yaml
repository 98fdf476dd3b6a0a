seeds: 2
strengths: [0.5, 1]
training_images: 40
refit: {strengths: [1], penalties: [0.001]}
fine_tuning: {suppressions: [loop, rhythmic], optimiser: {epochs: 1}}
