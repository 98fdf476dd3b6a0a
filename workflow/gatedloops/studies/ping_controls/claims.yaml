# The experiments are ours, so there is no published claim to judge.

- positive_controls:
    - name: ping_controls_classify
      shows: Without suppression, every network tells digits apart
      evidence:
        table: ping_controls/runs
        measure: accuracy
        where: {suppression: loop, retraining: none, loop_strength: 0}
      summary: min
      at_least: 80
    - name: ping_controls_rates_match
      shows: On the test images, every control's E rate is within 2 % of the loop's
      evidence: {table: ping_controls/matches, measure: mismatch_percent}
      summary: max
      at_most: 2
    - name: ping_controls_rhythm_is_found
      shows: The loop is rhythmic beside its own spikes in shuffled order, in every network
      evidence:
        table: ping_controls/runs
        measure: rhythmicity
        where: {suppression: loop, retraining: none, loop_strength: 1}
        versus: {suppression: shuffled}
      summary: min
      at_least: 0.5
