# Zhang et al. 2025, Fig. 5. The two probabilities of each task are those of the cued task's curves,
# and the ends of our Go/NoGo sweep.

- positive_controls:
    - name: pfc_md_learns
      shows: Nine in ten multiplicative circuits learn the first context under supervision
      evidence:
        table: pfc_md/contexts
        measure: converged
        where: {coupling: multiplicative, block: context 1}
      at_least: 0.9
    - name: pfc_md_learns_$task
      each: {"task, title": [[cued, the cued task], [go_nogo, Go/NoGo]]}
      shows: Nine in ten multiplicative circuits learn $title from reward
      evidence:
        table: pfc_md/runs
        measure: converged
        where: {task: $task, coupling: multiplicative}
      at_least: 0.9
    - name: pfc_md_switch_is_found
      shows: Accuracy falls at a switch, so that there is a latency to measure
      evidence: {table: pfc_md/runs, measure: fall, where: {switched: true}}
      at_least: 30
    - name: pfc_md_small_batch_learns
      shows: At batch 2, multiplicative circuits end above chance
      evidence: {table: pfc_md/stability, measure: success, where: {coupling: multiplicative}}
      summary: median
      at_least: 60
    - name: pfc_md_lapses_are_found
      shows: Planted lapses, in a fifth of the choices of every other window, raise the SD of P(choice)
      evidence: {table: pfc_md/stability, measure: planted_sd, where: {}}
      summary: median
      at_least: 5

- figure: fig5
  <<: &rewarded
    fidelity: gaps filled
    fidelity_note: >-
      The paper gives no initial scale, and no settings, criterion or measure of latency for
      learning from reward.
    controls: [pfc_md_learns_cued]
  kind: comparison
  test: rank_sum
  direction: greater
  effect: ratio
  unit: ×
  family: rewarded
  evidence: {table: pfc_md/runs}
  claims:
    - name: fig5b_$key
      each:
        key, block: [[first, context 1], [switch, context 2], [return, context 1′]]
      statement: The multiplicative PFC-MD circuit learns $block faster
      family: supervised
      fidelity_note: The initial scale, the time constant and the scoring of a trial are ours.
      controls: [pfc_md_learns]
      evidence:
        table: pfc_md/contexts
        measure: updates
        finished: converged
        where: {block: $block, coupling: additive}
        versus: {coupling: multiplicative}
    - name: fig5d_uncertainty
      statement: It learns the first rule more slowly at 80 % reward than at 90 %
      evidence:
        <<: &cued
          where: {task: cued, probability: 0.8, coupling: multiplicative}
          versus: {probability: 0.9}
        measure: updates
        finished: converged
    - name: fig5f_latency
      statement: It switches later at 80 % reward than at 90 %
      controls: [pfc_md_learns_cued, pfc_md_switch_is_found]
      evidence: {<<: [*cued, &switching {measure: latency, finished: switched}]}
    - name: fig5g_stability
      statement: At batch 2, P(choice) varies more under additive coupling
      controls: [pfc_md_small_batch_learns, pfc_md_lapses_are_found]
      effect: difference
      unit: points
      smallest_effect: sd  # these points are not an accuracy
      evidence:
        table: pfc_md/stability
        measure: chose_sd
        where: {coupling: additive}
        versus: {coupling: multiplicative}
    - name: fig5i_uncertainty
      statement: It learns Go/NoGo more slowly at 70 % reward than at 100 %
      controls: [pfc_md_learns_go_nogo]
      evidence:
        <<: &go_nogo
          where: {task: go_nogo, probability: 0.7, coupling: multiplicative}
          versus: {probability: 1}
        measure: updates
        finished: converged
    - name: fig5k_latency
      statement: It reverses later at 70 % reward than at 100 %
      controls: &reversal [pfc_md_learns_go_nogo, pfc_md_switch_is_found]
      evidence: {<<: [*go_nogo, *switching]}
    - name: fig5l_latency
      statement: Under certain reward, it reverses sooner than the additive circuit
      controls: *reversal
      evidence:
        <<: *switching
        where: {task: go_nogo, probability: 1, coupling: additive}
        versus: {coupling: multiplicative}

- figure: fig5
  <<: *rewarded
  claims:
    - name: fig5d_additive_fails  # from the caption
      statement: Share of additive circuits that learn the cued task at 80 % reward
      published: 0
      margin: 10  # one network in ten
      unit: "%"
      evidence:
        table: pfc_md/runs
        measure: learned_percent
        where: {task: cued, probability: 0.8, coupling: additive}
    - name: fig5e_choice
      statement: P(choice) after the switch is the same at 80 % and 90 % reward
      controls: [pfc_md_learns_cued, pfc_md_lapses_are_found]
      kind: no_difference
      margin: 5
      unit: points
      evidence: {<<: *cued, table: pfc_md/runs, measure: chose_after_switch}

- figure: fig5
  claims:
    - name: fig5j_humans
      statement: The reversal curve matches that of people (Wang et al. 2023)
      kind: no_difference
      private: true
