seeds: 2
task: {places: 32}
areas: {units: 32}
updates: 3
roaming: {updates: 2}
square_updates: 2
test_paths: 10
survey: {paths: 100, bins: 8}
perturbation: {paths: 20}
replay: {starts: 20}
