# Zhang et al. 2025, Fig. 2h, and ED 4 and 6.

- positive_controls:
    - name: dynamics_bifurcation_is_found
      shows: Two contexts are seen to differ just when they straddle a known bifurcation
      evidence: {table: dynamics/planted, measure: right}
      at_least: 1

# Over many random pairs of contexts.
- figure: ed4
  fidelity: gaps filled
  fidelity_note: The matrices and the activation are ours, and so is the count of fixed points.
  controls: [dynamics_bifurcation_is_found]
  evidence: {table: dynamics/runs, measure: changed_percent}
  claims:
    - name: ed4_multiplicative
      statement: A context changes the type of portrait more often under multiplicative coupling
      kind: comparison
      test: signed_rank
      direction: greater
      unit: points
      smallest_effect: sd  # these points are not an accuracy
      evidence: {where: {coupling: multiplicative}, versus: {coupling: additive}}

- figure: ed6
  private: true
  evidence: {table: dynamics/peaks, measure: peaks, where: {delay: long}, unit: cell}
  claims:
    - name: fig2h_peaks
      figure: fig2
      statement: Mouse PFC cells have more peaks in a long delay than in a short one
      kind: comparison
      test: rank_sum
      direction: greater
      family: recordings
      evidence: {versus: {delay: short}}
    - name: ed6b_one_peak
      statement: Mouse PFC cells have one peak in a short delay
      published: 1
      margin: 0.5
      evidence: {where: {delay: short}}
    - name: ed6c_two_peaks
      statement: They have two in a long delay
      published: 2
      margin: 0.5
