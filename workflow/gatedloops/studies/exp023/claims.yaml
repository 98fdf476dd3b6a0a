# pinglab's exp023. It has one seed, and the largest peak can be a harmonic, so these use medians.

- figure: exp023
  unit: Hz
  summary: median
  evidence: {table: exp023/runs}
  claims:
    - name: exp023_peak
      statement: Spectral peak with the loop on
      published: 55.85
      margin: 8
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
