# Claims of figures that no one study leads. docs/verdicts.md gives the keys and the rules.

# Supplementary Note 4, and the text on the gate.
- figure: gate_structure
  kind: comparison
  test: signed_rank
  direction: greater
  fidelity: as published
  claims:
    - name: note4_variance
      statement: Γ varies more in untrained additive networks
      effect: ratio
      unit: ×
      family: variance
      controls: [integration_finds_variance]
      evidence:
        table: integration/initial_variance
        measure: drive_variance
        where: {coupling: additive}
        versus: {coupling: multiplicative}
    - name: gate_structure
      statement: The gate h hᵀ gains task structure over training
      fidelity: gaps filled
      fidelity_note: The paper shows an example, so the measure is ours.
      controls: [cognitive_delays_do_the_task_multiplicative, cognitive_separation_is_found]
      evidence:
        table: cognitive/change
        measure: gate_share
        where: {stage: trained, coupling: multiplicative}
        versus: {stage: untrained}
