# The settings of the shipped measurements in evidence/. They apply whenever `evidence` is set.
scale: paper
