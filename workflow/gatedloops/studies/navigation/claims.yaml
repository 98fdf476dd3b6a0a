# Zhang et al. 2025, Fig. 7 and ED 9. All panels but 7b are examples, so their measures are ours.

- figure: fig7
  <<: &greater {kind: comparison, test: rank_sum, direction: greater}
  family: tuning
  claims:
    - name: fig7b_speed  # "up to 100 folds" gives no least size
      statement: Multiplicative coupling learns to navigate faster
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
      unit: points
      smallest_effect: sd  # these points are not an accuracy
      evidence:
        table: navigation/tuning
        measure: percent
        where: {area: ec, measure: grid, kind: observed}
        versus: {kind: shuffled}
    - name: fig7a_place_$area
      each:
        area, title: [[dg, DG], [ca3, CA3], [ca1, CA1]]
      statement: $title has spatially tuned cells
      unit: bits
      evidence:
        table: navigation/tuning
        measure: score
        where: {area: $area, measure: information, kind: observed}
        versus: {kind: shuffled}
    - name: fig7d_$area
      each:
        area, title: [[ec, EC], [dg, DG], [ca3, CA3], [ca1, CA1]]
      statement: $title remaps in a square
      evidence:
        table: navigation/remapping
        measure: correlation
        where: {area: $area, arena: circle}
        versus: {arena: square}
    - name: fig7e_sequence
      statement: CA1 fires in sequence along a path, more than before training
      evidence:
        table: navigation/sequences
        measure: score
        where: {coupling: multiplicative, network: trained, state: running}
        versus: {network: untrained}
    - name: ed9b_stability
      figure: ed9
      statement: Perturbed inputs raise CA1's decoding error more than CA3's
      test: paired_t
      unit: cm
      evidence:
        table: navigation/stability
        measure: change_cm
        where: {area: ca1}
        versus: {area: ca3}

- figure: fig7
  <<: *greater
  family: replay
  evidence: &replay
    table: navigation/sequences
    measure: score
    where: {coupling: multiplicative, network: trained, tau_ms: 25}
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
      test: paired_t
      unit: m/s
      evidence: {measure: speed, where: {tau_ms: 20}, versus: {tau_ms: 25}}

- figure: fig7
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
      published: 12  # 8-16 %
      margin: 4
      unit: "%"
      evidence: {measure: active_percent}
    - name: ed9d_lead
      figure: ed9
      statement: CA3's lead over CA1 in replay
      published: 1
      margin: 0.5
      unit: steps
      evidence: {measure: ca3_lead}
