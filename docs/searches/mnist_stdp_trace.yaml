# STDP on MNIST: what a spike adds to its presynaptic trace. The paper states 0.001, and the authors'
# public script has 0.1. After one epoch their logs show 78.3 % uncoupled and 83.4 % coupled. We take
# the amount at which our two arms' mean is nearest theirs. No claim reads that epoch.
scale: paper
sweeps:
  mnist_stdp_trace:
    study: spiking
    first_seed: 9000
    seeds: 1
    set: {experiment: mnist_stdp, mnist_stdp: {epochs: 1, stimuli: {test_images: 2500}}}
    vary:
      coupling: [uncoupled, coupled]
      mnist_stdp.stdp.pre_increment: [0.001, 0.01, 0.025, 0.1]
