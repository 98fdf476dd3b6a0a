# Zhang et al. 2025, Fig. 6 and ED 8. The paper shows curves and examples, so the measures and
# margins are ours.

- positive_controls:
    - name: pulvinar_learns_$activation
      each: {"activation, title": [[tanh, tanh], [relu, ReLU]]}
      shows: Nine in ten gated circuits of $title units learn the task
      evidence:
        table: pulvinar/runs
        measure: converged
        where: {variant: primary, activation: $activation, coupling: multiplicative}
      at_least: 0.9
    - name: pulvinar_decoder_is_unbiased
      shows: Before the cue, decoding is not below chance
      evidence: {table: pulvinar/after_cue, measure: accuracy, where: {test: before}}
      at_least: 48
    - name: pulvinar_finds_$key
      each:
        key, measure, level, effect:
          - [transfer, pfc_transfer, 90, A code that is planted in both kinds of trial transfers]
          - [parallel, cosine_after, 0.8, Planted parallel planes have a cosine near 1]
          - [gap, angle_gap, 20, Separate planted codes are at a wider angle than a shared one]
      shows: $effect
      evidence: {table: pulvinar/planted, measure: $measure, where: {}}
      at_least: $level
    - name: pulvinar_finds_$key
      each:
        key, measure, level, effect:
          - [chance, ppc_transfer, 60, Separate planted codes do not transfer]
          - [orthogonal, cosine_before, 0.35, Planted orthogonal planes have a cosine near 0]
          - [alignment, shared_angle, 20, A signal that is planted in both areas has a small angle]
          - [closing, gate_ratio, 0.5, The gate's strength falls when rates are halved]
      shows: $effect
      evidence: {table: pulvinar/planted, measure: $measure, where: {}}
      at_most: $level

# Decoding is the mean accuracy over the 200 ms after the cue.
- figure: fig6
  <<:
    - &paired {kind: comparison, test: paired_t, direction: greater}
    - &decoded
      fidelity: gaps filled
      fidelity_note: >-
        The units are tanh, one of the paper's two kinds. The initial scale, the codes of the
        inputs, the criterion, the pulvinar's gains and the summary of a curve are ours.
      controls:
        - pulvinar_learns_tanh
        - pulvinar_decoder_is_unbiased
        - pulvinar_finds_transfer
        - pulvinar_finds_chance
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
  <<:
    - *paired
    - &planes
      fidelity: gaps filled
      fidelity_note: >-
        The units are tanh, one of the paper's two kinds. The initial scale, the codes of the
        inputs, the criterion, the pulvinar's gains and the choice of tuned units are ours.
      controls: [pulvinar_learns_tanh, pulvinar_finds_orthogonal, pulvinar_finds_parallel]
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
      controls: [pulvinar_learns_tanh]
      direction: less
      unit: points
      evidence: {measure: accuracy, where: {trial: $trial, delay: 1, gain: 0.25}, versus: {gain: 1}}
    - name: fig6l_second
      statement: It widens the second angle between PPC and PFC after the retro-cue
      <<: &aligned
        fidelity: gaps filled
        fidelity_note: >-
          The paper does not say how it matches the units of two areas, so the angle is between
          their components' time courses. The units are tanh, and the initial scale is ours.
        controls: [pulvinar_learns_tanh, pulvinar_finds_alignment]
      unit: degrees
      evidence: {measure: second, where: {trial: retro, delay: 2, gain: 0.25}, versus: {gain: 1}}

# "Chance", "orthogonal", "nearly parallel" and "close to 0 degrees".
- figure: fig6
  <<: *decoded
  evidence: *decoding
  claims:
    - name: fig6d_chance
      statement: PPC's decoder transfers at chance
      published: 50
      margin: 10
      unit: "%"
      evidence: {where: {area: ppc}}

- figure: fig6
  <<: *planes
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
  <<: *aligned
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
  <<: [*paired, *planes]
  family: geometry
  claims:
    # "2.5 to more than 10 folds" names no baseline, so both controls are tested.
    - name: ed8h_${activation}_$coupling
      each:
        activation, title: [[relu, ReLU], [tanh, tanh]]
        coupling, thalamus: [[vanilla, no thalamus], [additive, an additive thalamus]]
      statement: The gated circuit learns faster than one with $thalamus ($title)
      fidelity_note: The initial scale, the codes of the inputs and the criterion are ours.
      controls: [pulvinar_learns_$activation]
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
      controls: [pulvinar_learns_tanh, pulvinar_finds_gap]
      unit: degrees
      evidence: {table: pulvinar/transfer, measure: first, where: {area: ppc}, versus: {area: pfc}}
    - name: ed8f_gate
      statement: The gate's strength falls after the cue
      controls: [pulvinar_learns_tanh, pulvinar_finds_closing]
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
