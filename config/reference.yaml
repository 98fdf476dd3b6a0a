# The settings of the shipped measurements in evidence/. They apply whenever `evidence` is set.
# `make reference` adds every study's `paper` scale. Name a study here once that is whole.
scale: laptop
exp023: {scale: paper}
ping: {scale: paper}
