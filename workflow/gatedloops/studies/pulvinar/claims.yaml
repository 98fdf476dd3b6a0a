# Zhang et al. 2025, Fig. 6 and ED 8. The paper shows curves and examples, so the measures and
# margins are ours.

# Decoding is the mean accuracy over the 200 ms after the cue.
- figure: fig6
  <<: &paired {kind: comparison, test: paired_t, direction: greater}
  unit: points
  family: decoding
  evidence: &decoding
    table: pulvinar/after_cue
    measure: accuracy
    where: {variant: primary, pulvinar: usual, area: pfc, test: across}
  claims:
    - name: fig6c_rise
      statement: The cued place is decoded earlier from PFC than from PPC
      evidence: {where: {test: within}, versus: {area: ppc}}
    - name: fig6d_transfer
      statement: PFC's decoder transfers between kinds of trial better than PPC's
      evidence: {versus: {area: ppc}}
    - name: fig6i_ppc
      statement: Activating the pulvinar improves PPC's transfer
      evidence: {where: {pulvinar: activated, area: ppc}, versus: {pulvinar: usual}}
    - name: fig6i_pfc
      statement: Activating it speeds PFC's transfer
      evidence: {where: {pulvinar: activated}, versus: {pulvinar: usual}}
    - name: fig6j_pfc
      statement: Suppressing it lowers PFC's transfer
      direction: less
      evidence: {where: {pulvinar: suppressed}, versus: {pulvinar: usual}}

- figure: fig6
  <<: *paired
  family: geometry
  evidence: {table: pulvinar/sweep, where: {coupling: multiplicative}}
  claims:
    - name: fig6f_rise
      statement: The cosine between PFC's planes rises after the retro-cue
      evidence:
        table: pulvinar/plane_cosines
        measure: cosine
        where: {pair: retro, period: after}
        versus: {period: before}
    - name: fig6k_$trial
      each: {trial: [retro, pro]}
      statement: Weakening the pulvinar lowers accuracy in $trial trials
      direction: less
      unit: points
      evidence: {measure: accuracy, where: {trial: $trial, delay: 1, gain: 0.25}, versus: {gain: 1}}
    - name: fig6l_second
      statement: It widens the second angle between PPC and PFC after the retro-cue
      unit: degrees
      evidence: {measure: second, where: {trial: retro, delay: 2, gain: 0.25}, versus: {gain: 1}}

# "Chance", "orthogonal", "nearly parallel" and "close to 0 degrees".
- figure: fig6
  evidence: *decoding
  claims:
    - name: fig6d_chance
      statement: PPC's decoder transfers at chance
      published: 50
      margin: 10
      unit: "%"
      evidence: {where: {area: ppc}}

- figure: fig6
  published: 1
  margin: 0.2
  evidence:
    table: pulvinar/plane_cosines
    measure: cosine
    where: {coupling: multiplicative, pair: retro, period: after}
  claims:
    - name: fig6e_before
      statement: Cosine between PFC's planes before the retro-cue
      published: 0
      margin: 0.35
      evidence: {where: {period: before}}
    - name: fig6e_after
      statement: That cosine after the cue
    - name: fig6g_parallel
      statement: Cosine between the attended and the other plane
      evidence: {where: {pair: attention}}
    - name: ed8g_parallel
      figure: ed8
      statement: Cosine between the two places in pro trials
      evidence: {where: {pair: pro}}

- figure: fig6
  claims:
    - name: fig6h_${trial}_$delay
      each: {trial: [retro, pro], delay: [1, 2]}
      statement: Smallest angle between PPC and PFC in $trial trials, delay $delay
      published: 0
      margin: 20
      unit: degrees
      evidence:
        table: pulvinar/sweep
        measure: first
        where: {coupling: multiplicative, trial: $trial, delay: $delay, gain: 1}

- figure: ed8
  <<: *paired
  family: geometry
  claims:
    # "2.5 to more than 10 folds" names no baseline, so both controls are tested.
    - name: ed8h_${activation}_$coupling
      each:
        activation, title: [[relu, ReLU], [tanh, tanh]]
        coupling, thalamus: [[vanilla, no thalamus], [additive, an additive thalamus]]
      statement: The gated circuit learns faster than one with $thalamus ($title)
      test: rank_sum
      effect: ratio
      published: 2.5
      unit: ×
      family: speed
      evidence:
        table: pulvinar/runs
        measure: updates
        where: {variant: primary, activation: $activation, coupling: $coupling}
        versus: {coupling: multiplicative}
        finished: converged
    - name: ed8d_rise
      statement: The cosine rises more than it does with no thalamus
      test: rank_sum
      evidence:
        table: pulvinar/plane_cosines
        measure: rise
        where: {coupling: multiplicative, pair: retro, period: after}
        versus: {coupling: vanilla}
    - name: ed8e_angle
      statement: Retro and pro activity are less aligned in PPC than in PFC
      unit: degrees
      evidence: {table: pulvinar/transfer, measure: first, where: {area: ppc}, versus: {area: pfc}}
    - name: ed8f_gate
      statement: The gate's strength falls after the cue
      direction: less
      evidence:
        table: pulvinar/gate_periods
        measure: strength
        where: {period: after}
        versus: {period: before}

- figure: ed8
  claims:
    - name: ed8_monkeys  # panels a-c
      statement: The gated circuit matches recordings from monkeys
      kind: no_difference
      private: true
