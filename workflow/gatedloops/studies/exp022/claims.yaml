# The other families of pinglab's exp022. Accuracies and rates have the margins of the `ping` study,
# and a spectral peak that of exp023 in proportion.

- positive_controls:
    - name: exp022_${family}_learns
      each: {family: [full_data, ceiling, gaba, step, trainable_loop]}
      shows: The median network of the $family family tells digits apart, at five times chance
      evidence: {table: exp022/$family, measure: accuracy}
      summary: median
      at_least: 50
    - name: exp022_peak_follows_inhibition
      shows: The spectral peak is higher with 4.5 ms inhibition than with 27 ms, in every seed
      evidence:
        table: exp022/gaba
        measure: peak_hz
        where: {condition: 4.5 ms}
        versus: {condition: 27 ms}
      summary: min
      at_least: 10
    - name: exp022_contrast_is_found
      shows: The measure of contrast finds the rhythm of a frozen loop
      evidence: {table: exp022/trainable_loop, measure: contrast, where: {condition: frozen}}
      at_least: 0.5

- figure: exp022_full_data
  <<: &trained
    fidelity: gaps filled
    fidelity_note: >-
      The gradient is damped as in the source's code. The kernel's gradient through a frozen loop is
      not exact, but within 0.2 % of its norm at the default settings.
  controls: [exp022_full_data_learns]
  claims:
    - name: exp022_full_${network}_accuracy
      each:
        network, title, published: [[coba, COBA, 95.3], [ping, PING, 91.4]]
      statement: $title validation accuracy on all of MNIST
      published: $published
      <<: &accuracy {unit: "%", margin: 2}
      evidence: {table: exp022/full_data, measure: validation_accuracy, where: {network: $network}}

- figure: exp022_ceiling
  <<: *trained
  controls: [exp022_ceiling_learns]
  claims:
    - name: exp022_ceiling_${hz}_${network}_$key
      each:
        hz, network, title, key, measure, what, published, unit, margin, percent:
          - [10, coba, COBA, accuracy, accuracy, accuracy, 83.5, "%", 2, null]
          - [10, coba, COBA, e_rate, e_rate_hz, E rate, 8.97, Hz, null, 8]
          - [10, ping, PING, accuracy, accuracy, accuracy, 88.6, "%", 2, null]
          - [10, ping, PING, e_rate, e_rate_hz, E rate, 9.08, Hz, null, 8]
          - [1, coba, COBA, accuracy, accuracy, accuracy, 63.0, "%", 2, null]
          - [1, coba, COBA, e_rate, e_rate_hz, E rate, 2.1, Hz, null, 8]
          - [1, ping, PING, accuracy, accuracy, accuracy, 81.3, "%", 2, null]
          - [1, ping, PING, e_rate, e_rate_hz, E rate, 4.7, Hz, null, 8]
      statement: $title $what under a $hz Hz ceiling
      <<: &listed {published: $published, unit: $unit, margin: $margin, margin_percent: $percent}
      evidence:
        table: exp022/ceiling
        measure: $measure
        where: {network: $network, condition: $hz Hz}

- figure: exp022_gaba
  fidelity: gaps filled
  fidelity_note: >-
    The estimator of the spectral peak is ours. The kernel's gradient through the frozen loop is not
    exact, but within 0.3 % of its norm at 4.5 ms and 1 % at 27 ms.
  controls: [exp022_gaba_learns, exp022_peak_follows_inhibition]
  claims:
    - name: exp022_${speed}_gaba_$key
      each:
        speed, ms, key, measure, what, published, unit, margin, percent:
          - [fast, 4.5, peak, peak_hz, Spectral peak, 67.5, Hz, null, 15]
          - [fast, 4.5, e_rate, e_rate_hz, E rate, 18.3, Hz, null, 8]
          - [fast, 4.5, accuracy, accuracy, Accuracy, 91.2, "%", 2, null]
          - [slow, 27, peak, peak_hz, Spectral peak, 11.7, Hz, null, 15]
          - [slow, 27, e_rate, e_rate_hz, E rate, 2.8, Hz, null, 8]
          - [slow, 27, accuracy, accuracy, Accuracy, 81.9, "%", 2, null]
      statement: $what with $ms ms inhibition
      <<: *listed
      evidence: {table: exp022/gaba, measure: $measure, where: {condition: $ms ms}}
    - name: exp022_default_gaba_peak
      statement: Median spectral peak with 6 ms inhibition
      published: 59.14
      unit: Hz
      margin_percent: 15
      summary: median
      evidence: {table: exp022/gaba, measure: peak_hz, where: {condition: 6 ms}}
    - name: exp022_rate_peak_$key
      each:
        key, measure, what, published, unit, margin, percent:
          - [slope, slope, Slope, 0.285, "", null, 15]
          - [intercept, intercept_hz, Intercept, -0.7, Hz, 1.5, null]
          - [fit, r_squared, R², 0.997, "", 0.02, null]
      statement: $what of E rate against spectral peak
      <<: *listed
      evidence: {table: exp022/gaba_fit, measure: $measure}

- figure: exp022_step
  <<: *trained
  controls: [exp022_step_learns]
  published: $published
  claims:
    - name: exp022_step_${extreme}_accuracy
      each:
        extreme, title, published: [[least, Least, 88.37], [most, Greatest, 89.63]]
      statement: $title accuracy over time steps
      <<: *accuracy
      evidence: {table: exp022/step_extremes, measure: accuracy, where: {extreme: $extreme}}
    - name: exp022_${step}_step_e_rate
      each:
        step, ms, published: [[fine, 0.05, 14.27], [coarse, 0.6, 17.02]]
      statement: E rate at a $ms ms step
      unit: Hz
      margin_percent: 8
      evidence: {table: exp022/step, measure: e_rate_hz, where: {condition: $ms ms}}

- figure: exp022_trainable_loop
  fidelity: gaps filled
  fidelity_note: The source does not define rhythm contrast, so the measure is ours.
  controls: [exp022_trainable_loop_learns, exp022_contrast_is_found]
  margin: 0.15  # wide, since the measure of rhythm contrast is ours
  evidence: {table: exp022/trainable_loop, measure: contrast}
  claims:
    - name: exp022_contrast_frozen
      statement: Rhythm contrast with a frozen loop
      published: 0.999
      evidence: {where: {condition: frozen}}
    - name: exp022_contrast_from_$key
      each:
        key, strength, published: [[1, 1, 0.094], [tenth, 0.1, 0.095], [0, 0, 0.018]]
      statement: Rhythm contrast of a loop trained from s = $strength
      published: $published
      evidence: {where: {condition: from $strength}}
