# pinglab's exp038, and the two networks of its exp022 after their last epoch.

- positive_controls:
    - name: ping_coba_learns
      shows: Every COBA network tells digits apart, at five times chance
      evidence: {table: ping/sweep, measure: accuracy, where: {loop_strength: 0}}
      <<: &learns {summary: min, at_least: 50}
    - name: ping_ping_learns
      shows: Every PING network tells digits apart, at five times chance
      evidence: {table: ping/final, measure: accuracy, where: {network: ping}}
      <<: *learns
    - name: ping_grouping_is_found
      shows: The measure of grouping is higher with the whole loop than with none, in every seed
      evidence:
        table: ping/grouping
        measure: grouping
        where: {loop_strength: 1}
        versus: {loop_strength: 0}
      summary: min
      at_least: 1

- figure: ping_sweep
  <<: &coba
    fidelity: gaps filled
    fidelity_note: The gradient is damped as in the source's code, which differs from its prose.
    controls: [ping_coba_learns]
  evidence: {table: ping/sweep, measure: accuracy, where: {loop_strength: 0}}
  claims:
    - name: exp038_${cells}_rate_$loop
      each:
        cells, title, loop, strength, published:
          - [e, E, "off", 0, 85.88]
          - [e, E, "on", 1, 7.22]
          - [i, I, "on", 1, 40.00]
      statement: $title rate at s = $strength
      published: $published
      <<: &rate {unit: Hz, margin_percent: 8}
      evidence: {measure: "${cells}_rate_hz", where: {loop_strength: $strength}}
    - name: exp038_accuracy_off
      statement: Accuracy at s = 0
      published: 90.43
      <<: &accuracy {unit: "%", margin: 2}
    - name: exp038_accuracy_lost
      statement: Accuracy lost by s = 1
      published: 47.27
      unit: points
      margin: 7
      evidence: {versus: {loop_strength: 1}}

- figure: ping_rasters
  fidelity: gaps filled
  fidelity_note: The source shows grouping by rasters alone, so the measure is ours.
  controls: [ping_coba_learns, ping_grouping_is_found]
  claims:
    - name: exp038_grouping
      statement: E spikes are more grouped at s = 1 than at s = 0.2
      kind: comparison
      test: paired_t
      direction: greater
      evidence:
        table: ping/grouping
        measure: grouping
        where: {loop_strength: 1}
        versus: {loop_strength: 0.2}

- figure: exp022
  fidelity: gaps filled
  fidelity_note: >-
    Every stated setting is kept. The kernel's gradient through the frozen loop is not exact, but
    within 0.2 % of its norm.
  controls: [ping_ping_learns]
  evidence: {table: ping/final, measure: accuracy, where: {network: ping}}
  claims:
    - name: exp022_coba_accuracy
      statement: COBA accuracy
      published: 90.90
      <<: [*accuracy, *coba]
      evidence: {where: {network: coba}}
    - name: exp022_coba_e_rate
      statement: COBA E rate
      published: 88.17
      <<: [*rate, *coba]
      evidence: {measure: e_rate_hz, where: {network: coba}}
    - name: exp022_ping_accuracy
      statement: PING accuracy
      published: 89.77
      <<: *accuracy
    - name: exp022_ping_${cells}_rate
      each:
        cells, title, published: [[e, E, 16.61], [i, I, 108.3]]
      statement: PING $title rate
      published: $published
      <<: *rate
      evidence: {measure: "${cells}_rate_hz"}
