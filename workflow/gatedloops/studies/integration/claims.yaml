# Zhang et al. 2025, Fig. 1d-e, ED 2 and Supplementary Note 7.

- positive_controls:
    - name: integration_learns_$coupling
      each: {coupling: [additive, multiplicative]}
      shows: The $coupling networks end nearer the ideal observer than chance (%)
      evidence: {table: integration/plateau, measure: accuracy, where: {length: 50, coupling: $coupling}}
      summary: median
      at_least: 70
    - name: integration_converges
      shows: The share of networks that meet the criterion
      evidence: {table: integration/convergence, measure: converged}
      at_least: 0.5
    - name: integration_learns_long_step
      shows: The networks with dt = 0.4 do the task across a delay (%)
      evidence: {table: integration/internals, measure: accuracy, where: {variant: long_step}}
      summary: median
      at_least: 60
    - name: integration_finds_variance
      shows: The variance of Γ is higher in a planted network with a stronger W
      evidence:
        table: integration/planted
        measure: drive_variance
        where: {coupling: strong}
        versus: {coupling: weak}
      summary: min
      at_least: 0.00001
    - name: integration_finds_exponent
      shows: The error of the Lyapunov exponent in planted linear networks
      evidence: {table: integration/planted, measure: exponent_error}
      summary: max
      at_most: 0.0001
    - name: integration_finds_clusters_$table
      each: {table: [trajectories, jacobians]}
      shows: Two planted kinds of network form separate clusters of $table (%)
      evidence: {table: integration/planted_$table, measure: own_neighbour_percent}
      at_least: 95

- figure: fig1
  <<: &trained
    fidelity: gaps filled
    fidelity_note: >-
      The noise, the Go input, the targets, clipping, the number of epochs and the criterion are
      ours. The readout's bias is written so that it learns on centred rates. The two stated
      regularisers of 0.1 are read as one penalty on the weights.
    controls: [integration_learns_additive, integration_learns_multiplicative]
  kind: comparison
  test: paired_t
  direction: greater
  unit: points
  evidence: {measure: accuracy, where: {coupling: multiplicative}, versus: {coupling: additive}}
  claims:
    - name: fig1d_speed
      statement: It learns to integrate faster (4 epochs against 20)
      test: rank_sum
      effect: ratio
      published: 5
      controls: [integration_converges]
      unit: ×
      family: integration
      evidence:
        table: integration/convergence
        measure: epochs
        where: {variant: primary, coupling: additive}
        versus: {coupling: multiplicative}
        finished: converged
    - name: fig1d_plateau_$length
      each: {length: [50, 100, 200]}
      statement: Its final accuracy is higher at length $length
      family: integration
      evidence: {table: integration/plateau, where: {length: $length}}
    - name: fig1e_mean_$delay
      each: &delays {delay: [0, 20, 40, 80]}
      statement: Its accuracy is higher at delay $delay
      family: delays
      evidence: {table: integration/delays, where: {pause: noise, delay: $delay}}
    - name: fig1e_spread_$delay
      each: *delays
      statement: Its accuracy varies less at delay $delay
      direction: less
      family: spread
      smallest_effect: sd  # these points are not an accuracy
      evidence: {table: integration/delays, measure: deviation, where: {pause: noise, delay: $delay}}

- figure: ed2
  <<: *trained
  claims:
    - name: ed2${panel}_clusters
      each:
        panel, table, things: [[a, trajectories, trajectories], [c, jacobians, Jacobians]]
      statement: The $things of the two couplings form separate clusters
      controls:
        - integration_learns_additive
        - integration_learns_multiplicative
        - integration_finds_clusters_$table
      published: 100
      unit: "%"
      margin: 10
      evidence:
        table: integration/$table
        measure: own_neighbour_percent
        where: {coupling: multiplicative}

- figure: ed2
  <<: *trained
  controls: [integration_learns_additive, integration_learns_multiplicative, integration_finds_variance]
  evidence: {table: integration/internals, measure: accuracy, where: {variant: primary}}
  claims:
    - name: ed2b_correlation
      statement: Accuracy falls with the variance of Γ
      <<: &falls {kind: comparison, test: spearman, direction: less}
      published: -0.455
      evidence: {against: drive_variance}
    - name: ed2b_correlation_long_step
      statement: The same with dt = 0.4
      <<: *falls
      published: -0.403
      controls: [integration_learns_long_step, integration_finds_variance]
      evidence: {where: {variant: long_step}, against: drive_variance}
    - name: ed2b_variance
      statement: Γ varies more in trained additive networks
      kind: comparison
      test: rank_sum
      direction: greater
      effect: ratio
      unit: ×
      evidence:
        measure: drive_variance
        where: {coupling: additive}
        versus: {coupling: multiplicative}
    - name: ed2d_correlation
      statement: Accuracy falls with the largest Lyapunov exponent
      <<: *falls
      published: -0.578
      controls: [integration_learns_additive, integration_learns_multiplicative, integration_finds_exponent]
      evidence: {against: exponent}
    - name: ed2d_exponent_$coupling
      each:  # the margin is twice the published SD
        coupling, published, margin:
          - [multiplicative, -0.0504, 0.0012]
          - [additive, -0.0463, 0.0018]
      statement: Largest Lyapunov exponent ($coupling)
      published: $published
      margin: $margin
      controls: [integration_learns_$coupling, integration_finds_exponent]
      evidence: {measure: exponent, where: {coupling: $coupling}}
