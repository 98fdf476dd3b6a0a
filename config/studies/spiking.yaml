# Zhang et al. 2025, Fig. 4 and ED 7, and our controls. A step is 1 ms.
# Values are from the authors' public code unless marked. An experiment's first coupling is the one
# in Fig. 4b, f and g, and in the controls.
paper:
  seeds: 100
  first_seed: 1000
  line_bptt:
    <<: &line
      max_seeds: null
      stimuli: {training_images: 100, test_images: 300, steps: 50, peak_probability: 0.1}
      cells: &lif
        membrane_ms: 20
        synapse_ms: 10
        threshold: 0.5
        surrogate_slope: 1       # their code asks for 100, which Norse 1.1 ignores
      sizes: [30, 50, 100]
      couplings:                 # λ and η
        - {decay: 0.5, gain: 0.5}
        - {decay: 0, gain: 1}
        - {decay: 0.1, gain: 0.5}
        - {decay: 0.1, gain: 1}
      epochs: 100
      control_size: 100          # ours, as are all controls, pilots and levels
      controls_max_seeds: null
    criterion: {tolerance: 0.5, patience: 10, counts_untrained: false, level: 95}
    batch_sizes: [1, 50, 100]    # the paper says 30, 50 and 100
    learning_rate: 0.1
    control_batch_size: 50
    control_slope: 100
    pilot_rates: [0.001, 0.003, 0.01, 0.03, 0.1, 0.3]
    pilot_seeds: 10
  line_stdp:
    <<: *line
    criterion: {tolerance: 0.5, patience: 10, counts_untrained: false, level: 85}
    stdp:
      potentiation: 0.01
      depression: 1e-4
      trace_ms: 2000
      pre_increment: 5e-7        # 0.001 dt / τ
      post_increment: 5e-7
      recurrent: true
      bounds: null
    potentiation_times_size: true  # their code sums over a spare axis
    vote: mean
  mnist_bptt:
    max_seeds: 20
    stimuli: {training_images: 60000, test_images: 10000, steps: 20, peak_probability: 0.1}
    cells: *lif
    sizes: [200]
    couplings: [{decay: 0, gain: 1}]
    epochs: 29
    criterion: {tolerance: 1, patience: 5, counts_untrained: true, level: 90}
    batch_sizes: [256]
    learning_rate: 0.1
    control_size: 200
    controls_max_seeds: null
    control_batch_size: 256
    control_slope: 100
    pilot_rates: [0.001, 0.003, 0.01, 0.03, 0.1]
    pilot_seeds: 2
  mnist_stdp:                    # the script behind Fig. 4f is not public, so the text comes first
    max_seeds: 20
    stimuli: {training_images: 60000, test_images: 10000, steps: 200, peak_probability: 0.1}
    cells:
      excitatory: {rest_mv: -65, reset_mv: -60, threshold_mv: -52, refractory_ms: 5}
      inhibitory: {rest_mv: -60, reset_mv: -45, threshold_mv: -40, refractory_ms: 5}
      inhibitory_share: 0.25
      membrane_ms: 100.5
      excitation_mv: 22.5
      inhibition_mv: 120
      adaptation_mv: 0.05
      adaptation_ms: 1e7
      largest_initial_weight: 0.3
      weight_sum: 78.4
    sizes: [100, 200, 300]       # the paper reports 200
    couplings: [{decay: 0.5, gain: 0.5}]
    epochs: 30
    criterion: {tolerance: 1, patience: 5, counts_untrained: false, level: 85}
    stdp:
      potentiation: 0.01
      depression: 1e-4
      trace_ms: 20
      pre_increment: 0.025       # not the text's 0.001: docs/searches/mnist_stdp_trace.yaml
      post_increment: 0.001      # Methods
      recurrent: true            # Methods
      bounds: [0.01, 0.99]
    potentiation_times_size: false
    vote: total                  # Methods
    control_size: 200
    controls_max_seeds: null

laptop:
  seeds: 10
  line_bptt:
    couplings: &two [{decay: 0.5, gain: 0.5}, {decay: 0, gain: 1}]
    pilot_seeds: 2
  line_stdp: {couplings: *two}
  mnist_bptt:
    max_seeds: 8
    stimuli: {training_images: 12800, test_images: 5000}
    epochs: 15
    controls_max_seeds: 2
    control_slope: null
    pilot_rates: [0.003, 0.01, 0.03, 0.1]
    pilot_seeds: 1
  mnist_stdp:
    max_seeds: 8
    stimuli: {training_images: 6000, test_images: 2500}
    sizes: [200]
    epochs: 12
    stdp: {pre_increment: 0.1}   # their public script's; an epoch has a tenth of the images
    criterion: {level: 80}
    controls_max_seeds: 2
