seeds: 2
anatomy: {units: 10, pulvinar_units: 6}
course: {criterion: {trials: 32, max_updates: 3}}
geometry: {trials: 64, gains: [0.25]}
decoding: {trials: 64, folds: 2}
