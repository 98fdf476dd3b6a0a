# pinglab's exp042. Its unchanged replay has the values that exp022's claims test.

- positive_controls:
    - name: ping_timing_networks_learn
      shows: Under the unchanged replay, every network tells digits apart at five times chance
      evidence: {table: ping_timing/replays, measure: accuracy, where: {jitter: none}}
      summary: min
      at_least: 50
    - name: ping_timing_replay_is_faithful
      shows: The unchanged replay gives the E rate of the closed loop, within 0.1 %
      evidence: {table: ping_timing/replays, measure: rate_error, where: {jitter: none}}
      summary: max
      at_most: 0.1

- figure: ping_timing
  fidelity: gaps filled
  fidelity_note: >-
    The classifiers are exp022's, as we train them. A tie between two free steps goes to the later.
  controls: [ping_timing_networks_learn, ping_timing_replay_is_faithful]
  evidence: {table: ping_timing/replays, where: {sigma_ms: 14}}
  claims:
    - name: exp042_${jitter}_accuracy
      each: {"jitter, published": [[cell, 11.9], [burst, 82.5]]}
      statement: Accuracy with I spikes jittered by $jitter
      published: $published
      unit: "%"
      margin: 2
      evidence: {measure: accuracy, where: {jitter: $jitter}}
    - name: exp042_cell_e_rate
      statement: E rate with I spikes jittered by cell
      published: 0.0075
      unit: Hz
      margin: 0.166  # 1 % of the unchanged rate, since the claim is that E cells fall silent
      evidence: {measure: e_rate_hz, where: {jitter: cell}}
    - name: exp042_burst_e_rate
      statement: E rate with I spikes jittered by burst
      published: 68.3
      unit: Hz
      margin_percent: 8
      evidence: {measure: e_rate_hz, where: {jitter: burst}}
