# Zhang et al. 2025, Fig. 1b-c and 2a-g, ED 1 and 5, and Video 1.

# A ratio of updates is additive over multiplicative, so above 1 favours the paper.
- &slower
  figure: fig1
  kind: comparison
  test: rank_sum
  direction: greater
  effect: ratio
  unit: ×
  evidence: {measure: updates, finished: converged}
  claims:
    - name: fig1b_$task
      each: &tasks
        task, title:
          - [go_nogo, Go/NoGo]
          - [dm_fixed, DM fixed]
          - [dm_rt, DM RT]
          - [multisensory, Multisensory]
          - [mante, Mante]
      statement: Multiplicative coupling learns $title faster
      published: 2  # "2-10 times" is tested at its lower end
      family: tasks
      evidence:
        table: cognitive/tasks
        where: {task: $task, coupling: additive}
        versus: {coupling: multiplicative}
    - name: fig1c_batch_$batch
      each: {batch: [2, 4, 8, 16]}  # the paper lists no batch sizes
      statement: It learns Mante faster at batch $batch
      family: batches
      evidence:
        table: cognitive/batches
        where: {batch_size: $batch, coupling: additive}
        versus: {coupling: multiplicative}
    - name: fig1c_small_batch_$coupling
      each: {coupling: [additive, multiplicative]}
      statement: Batch 2 needs more updates than batch 16 ($coupling)
      family: batches
      evidence:
        table: cognitive/batches
        where: {batch_size: 2, coupling: $coupling}
        versus: {batch_size: 16}
    - name: ed1_$task
      each:
        task, title:
          - [go_nogo, Go/NoGo]
          - [dm_fixed, DM fixed]
          - [dm_rt, DM RT]
          - [multisensory, Multisensory]
      figure: ed1
      statement: Multiplicative coupling learns $title faster at batch 2
      evidence:
        table: cognitive/small_batch
        where: {task: $task, coupling: additive}
        versus: {coupling: multiplicative}

- figure: fig2
  kind: no_difference
  effect: ratio
  unit: ×
  margin: 0.25
  evidence: {table: cognitive/sparsity, measure: updates, finished: converged}
  claims:
    - name: fig2a_sparsity
      statement: Sparsity 0.8 learns as fast as sparsity 0.2
      evidence: {where: {feedback_sparsity: 0.8}, versus: {feedback_sparsity: 0.2}}
    - name: fig2a_frozen
      statement: Frozen sparse projections learn as fast as trained dense ones
      evidence: {where: {feedback_sparsity: 0.2}, versus: {feedback_sparsity: 0}}

# Panels b and d-g show examples. The measures over all seeds are ours.
- kind: comparison
  direction: greater
  evidence: {table: cognitive/change, where: {stage: trained}}
  claims:
    - name: fig2b_separation
      figure: fig2
      statement: The classes separate over training
      test: signed_rank
      family: dynamics
      evidence: {measure: separation, where: {coupling: multiplicative}, versus: {stage: untrained}}
    - name: video1_smoothness
      figure: video1
      statement: Trajectories change more smoothly in training with multiplicative coupling
      test: rank_sum
      effect: ratio
      unit: ×
      evidence: {measure: roughness, where: {coupling: additive}, versus: {coupling: multiplicative}}

- <<: *slower
  figure: fig2
  claims:
    - name: fig2c_$task
      each: *tasks
      statement: 16 relay units learn $title more slowly than 128
      family: sizes
      evidence:
        table: cognitive/feedback_sizes
        where: {task: $task, feedback_units: 16}
        versus: {feedback_units: 128}

- figure: fig2
  kind: comparison
  test: rank_sum
  direction: greater
  family: dynamics
  evidence:
    table: cognitive/delays
    where: {delay_ms: 900, coupling: multiplicative}
    versus: {coupling: additive}
  claims:
    - name: fig2d_bump
      statement: Velocity rises more in the delay with multiplicative coupling
      evidence: {measure: bump, where: {delay_ms: 300}}
    - name: fig2e_settling
      statement: Additive networks are nearer a fixed point after 900 ms
      evidence: {measure: final_speed}
    - name: fig2e_oscillation
      statement: Multiplicative networks oscillate more over 900 ms
      evidence: {measure: oscillation}
    - name: fig2e_accuracy
      statement: They are more accurate after 900 ms
      unit: points
      evidence: {measure: accuracy}
    - name: fig2f_oscillation
      statement: They oscillate more over 1,800 ms
      evidence: {measure: oscillation, where: {delay_ms: 1800}}
    - name: fig2g_repeats
      statement: More of their units peak repeatedly over 1,800 ms
      unit: points
      smallest_effect: sd  # these points are not an accuracy
      evidence: {measure: repeating_percent, where: {delay_ms: 1800}}

- figure: ed5
  evidence: {table: cognitive/robustness, where: {delay_ms: 900, coupling: multiplicative}}
  claims:
    - name: ed5a_$delay
      each: {delay: [400, 500, 900]}
      statement: Multiplicative networks are more accurate after $delay ms
      <<: &greater {kind: comparison, test: rank_sum, direction: greater}
      unit: points
      evidence: {measure: accuracy, where: {delay_ms: $delay}, versus: {coupling: additive}}
    - name: ed5a_chance
      statement: Additive networks fall to chance by 900 ms
      published: 50
      unit: "%"
      margin: 10
      evidence: {measure: accuracy, where: {coupling: additive}}
    - name: ed5b_merging_$coupling
      each: {coupling: [additive, multiplicative]}
      statement: The classes are less separated after 900 ms than after 300 ($coupling)
      kind: comparison
      test: signed_rank
      direction: less
      evidence: {measure: separation, where: {coupling: $coupling}, versus: {delay_ms: 300}}
    - name: ed5b_drift
      statement: Multiplicative trajectories change more with the delay
      <<: *greater
      evidence: {measure: drift, versus: {coupling: additive}}
