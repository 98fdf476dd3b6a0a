# pinglab's exp023. It has one seed, and the largest peak can be a harmonic, so these use medians.

- evidence: {table: exp023/runs}
  summary: min
  positive_controls:
    - name: exp023_fires
      shows: E cells fire in every run
      evidence: {measure: e_rate_hz}
      at_least: 1
    - name: exp023_loop_is_recruited
      shows: I cells fire in every run with the loop on
      evidence: {measure: i_rate_hz, where: {loop: "on"}}
      at_least: 1
    - name: exp023_has_a_rhythm
      shows: The autocorrelation, which does not use the spectrum, finds a gamma rhythm with the loop on
      evidence: {measure: fundamental_hz, where: {loop: "on"}}
      summary: median
      at_least: 30

- figure: exp023
  fidelity: as published
  controls: [exp023_fires, exp023_loop_is_recruited]
  unit: Hz
  summary: median
  evidence: {table: exp023/runs}
  claims:
    - name: exp023_peak
      statement: Spectral peak with the loop on
      published: 55.85
      margin: 8
      controls: [exp023_has_a_rhythm]
      evidence: {measure: peak_hz, where: {loop: "on"}}
    - name: exp023_${cells}_rate_$loop
      each:
        cells, title, loop, published, percent:
          - [e, E, "on", 8.43, 8]
          - [i, I, "on", 75.10, 15]
          - [e, E, "off", 23.86, 8]
      statement: $title rate with the loop $loop
      published: $published
      margin_percent: $percent
      evidence: {measure: "${cells}_rate_hz", where: {loop: $loop}}
