# The settings of the shipped measurements in evidence/. They apply whenever `evidence` is set, but not to
# `make reference`, which adds the runs of the whole `paper` scale. Once a study's are whole, give it that scale here.
scale: laptop

dynamics: {scale: paper}
exp023: {scale: paper}
integration: {scale: paper}
pfc_md: {scale: paper}
ping: {scale: paper}
ping_timing: {scale: paper}
pulvinar: {scale: paper}

# The rest differ from their scale by what the evidence lacks, or by further seeds.
cognitive:
  scale: paper
  controls: [vanilla]
  controls_max_seeds: 10
  sensitivity:
    max_seeds: 5
    max_updates: 2000
    pilot_seeds: 2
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
exp022:
  scale: paper
  families: [ceiling, gaba, step, trainable_loop]
  ceilings_hz: [1, 10]
  without_ceiling: false
  initial_strengths: [0]
gain: {seeds: 30, gains_max_seeds: 10}
navigation: {scale: paper, controls_max_seeds: 1}
ping_controls:
  scale: paper
  seeds: 3
  refit: {strengths: [0.2, 0.5, 1]}
  fine_tuning: {suppressions: [loop]}
  from_start_max_seeds: 1
reinforcement: {scale: paper, variants: {multi-step advantage: false}}
sequences:
  scale: paper
  controls: []
  imdb: {max_seeds: 10}
  cifar10: {max_seeds: 8}
  variant: {max_seeds: 3}
spiking:
  scale: paper
  line_bptt: {couplings: &one [{decay: 0.5, gain: 0.5}], controls_max_seeds: 10, pilot_seeds: 2}
  line_stdp: {couplings: *one, controls_max_seeds: 10}
  mnist_bptt: {controls_max_seeds: 1, control_slope: null, pilot_rates: [0.01, 0.1], pilot_seeds: 1}
  mnist_stdp: {max_seeds: 10, sizes: [200], controls_max_seeds: 1}
