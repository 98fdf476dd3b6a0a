# pinglab's exp038, and the two networks of its exp022 after their last epoch.

- figure: ping_sweep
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
  claims:
    - name: exp038_grouping  # shown there by rasters alone; the measure is ours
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
  evidence: {table: ping/final, measure: accuracy, where: {network: ping}}
  claims:
    - name: exp022_coba_accuracy
      statement: COBA accuracy
      published: 90.90
      <<: *accuracy
      evidence: {where: {network: coba}}
    - name: exp022_coba_e_rate
      statement: COBA E rate
      published: 88.17
      <<: *rate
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
