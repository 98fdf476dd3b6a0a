# The settings of the shipped measurements in evidence/. They apply whenever `evidence` is set.
# `make reference` adds the runs of the `paper` scale. Once a study's are whole, give it that scale here.
scale: laptop
exp023: {scale: paper}
ping: {scale: paper}

# Parts of the `laptop` scale that the evidence lacks. They are left out at either scale until their line is deleted.
skip: [imdb, cifar10]
cognitive:
  controls: [vanilla]
  sensitivity:
    variants:
      α = 0.5: false
      α = 1: false
      softplus: false
      softplus, α = 1: false
      linear gate: false
      tanh gate: false
      uniform weights: false
      Adam's weight decay: false
      weighted loss: false
      strong stimuli: false
      first pass: false
      no grace: false
      loss criterion: false
pulvinar: {other_activations: []}
reinforcement: {variants: {lenient payoff: false, uniform weights: false}}
sequences: {controls: [], variant: {max_seeds: 1}}
spiking:
  line_bptt: {couplings: &one [{decay: 0.5, gain: 0.5}]}
  line_stdp: {couplings: *one}
  mnist_bptt: {controls_max_seeds: 1, pilot_rates: [0.01, 0.1]}
  mnist_stdp: {controls_max_seeds: 1}
