# Zhang et al. 2025, Fig. 7 and ED 9. All panels but 7b are examples, so their measures are ours.

- positive_controls:
    - name: navigation_learns
      shows: Nine in ten multiplicative circuits come to track their position
      evidence:
        table: navigation/convergence
        measure: converged
        where: {coupling: multiplicative}
      at_least: 0.9
    - name: navigation_finds_running
      shows: The sequence score beats its shuffle in every roaming network while it runs
      evidence:
        table: navigation/sequences
        measure: sequence_percent
        where: {variant: roaming, network: trained, state: running}
      summary: min
      at_least: 25  # chance is 5
    - name: navigation_decodes_running_speed
      shows: While networks run at 0.08 m/s, their decoded speed is within the margin of that
      evidence:
        table: navigation/sequences
        measure: speed
        where: {variant: primary, coupling: multiplicative, network: trained, state: running}
      at_most: 0.145
    - name: navigation_perturbation_bites
      shows: Perturbed inputs raise the error of decoding
      evidence: {table: navigation/stability, measure: change_cm, where: {}}
      at_least: 0.05
    - name: navigation_finds_$key
      each:
        key, measure, level, effect:
          - [grids, grid_percent, 80, Planted grid cells pass the shuffles]
          - [fields, bits, 1, Planted place cells carry information]
          - [replay, sequence_percent, 80, Planted replay at the published speed passes the shuffles]
      shows: $effect
      evidence: {table: navigation/planted, measure: $measure, where: {}}
      at_least: $level
    - name: navigation_finds_$key
      each:
        key, measure, level, effect:
          - [speed, speed_error, 0.065, The speed of planted replay is found within the margin]
          - [active, active_error, 4, The share of planted cells that are active is found so too]
      shows: $effect
      evidence: {table: navigation/planted, measure: $measure, where: {}}
      at_most: $level

- figure: fig7
  <<:
    - &greater {kind: comparison, test: rank_sum, direction: greater}
    - &departed
      fidelity: departed
      fidelity_note: >-
        Weights that the paper starts at zero are random, since the gate would stay shut for good.
        A penalty on rates, the view, the criterion and the measures are ours.
      search: navigation
  family: tuning
  claims:
    - name: fig7b_speed  # "up to ~100 folds"
      statement: Multiplicative coupling learns to navigate faster
      controls: [navigation_learns]
      published: 100
      effect: ratio
      unit: ×
      family: speed
      evidence:
        table: navigation/convergence
        measure: updates
        where: {coupling: additive}
        versus: {coupling: multiplicative}
        finished: converged
    - name: fig7a_grid
      statement: EC has more grid-like cells than shuffles do
      controls: [navigation_learns, navigation_finds_grids]
      unit: points
      smallest_effect: sd  # these points are not an accuracy
      evidence:
        table: navigation/tuning
        measure: percent
        where: {variant: primary, network: trained, area: ec, measure: grid, kind: observed}
        versus: {kind: shuffled}
    - name: fig7a_place_$area
      each:
        area, title: [[dg, DG], [ca3, CA3], [ca1, CA1]]
      statement: Training makes $title's cells more spatially tuned
      controls: [navigation_learns, navigation_finds_fields]
      unit: bits
      evidence:
        table: navigation/tuning
        measure: score
        where:
          {variant: primary, network: trained, area: $area, measure: information, kind: observed}
        versus: {network: untrained}
    - name: fig7e_sequence
      statement: CA1 fires in sequence along a path, more than before training
      fidelity_note: >-
        Running is ten times faster, since a stated path is 1.6 cm long and crosses no field.
        Weights that the paper starts at zero are random, and rates are penalised.
      controls: [navigation_learns, navigation_finds_replay]
      evidence:
        table: navigation/sequences
        measure: score
        where: {variant: roaming, network: trained, state: running}
        versus: {network: untrained}
    - name: ed9b_stability
      figure: ed9
      statement: Perturbed inputs raise CA1's decoding error more than CA3's
      controls: [navigation_learns, navigation_perturbation_bites]
      test: paired_t
      unit: cm
      evidence:
        table: navigation/stability
        measure: change_cm
        where: {area: ca1}
        versus: {area: ca3}

- figure: fig7
  <<: [*greater, *departed]
  controls: [navigation_learns, navigation_finds_running, navigation_finds_replay]
  family: replay
  evidence: &replay
    table: navigation/sequences
    measure: score
    where: {variant: primary, coupling: multiplicative, network: trained, tau_ms: 25}
  claims:
    - name: fig7f_$network
      each:
        network, other:
          - [shuffled, a network with shuffled weights]
          - [untrained, an untrained network]
      statement: CA1 replays sequences more than $other does
      evidence: {versus: {network: $network}}
    - name: fig7f_additive
      statement: CA1 replays sequences more than an additive network does
      evidence: {versus: {coupling: additive}}
    - name: fig7g_faster
      statement: Replay is faster at τ = 20 ms than at 25 ms
      controls: [navigation_learns, navigation_finds_speed]
      test: paired_t
      unit: m/s
      evidence: {measure: speed, where: {tau_ms: 20}, versus: {tau_ms: 25}}

- figure: fig7
  <<: *departed
  controls: [navigation_learns, navigation_finds_speed, navigation_decodes_running_speed]
  evidence: *replay
  claims:
    - name: fig7g_speed_$tau
      each:
        tau, published: [[25, 0.21], [20, 0.31]]
      statement: Speed of replay at τ = $tau ms
      published: $published
      margin: 0.065  # half the published SD
      unit: m/s
      evidence: {measure: speed, where: {tau_ms: $tau}}
    - name: fig7f_active
      statement: Share of CA1 that is active in replay
      controls: [navigation_learns, navigation_finds_active]
      published: 12  # 8-16 %
      margin: 4
      unit: "%"
      evidence: {measure: active_percent}
