# Zhang et al. 2025, Fig. 1b-c and 2a-g, ED 1 and 5, and Video 1.

# Means over both arms, at the end of training. They fail if either arm stays at chance.
- evidence: {measure: accuracy}
  at_least: 90
  positive_controls:
    - name: cognitive_${task}_learns
      each: &tasks
        task, title:
          - [go_nogo, Go/NoGo]
          - [dm_fixed, DM fixed]
          - [dm_rt, DM RT]
          - [multisensory, Multisensory]
          - [mante, Mante]
      shows: Networks get whole trials of $title right (%)
      evidence: {table: cognitive/tasks, where: {task: $task}}
    - name: cognitive_${table}_learn
      each:
        table, title: [[sparsity, sparse projections], [feedback_sizes, relays of all sizes]]
      shows: Networks with $title get whole trials right (%)
      evidence: {table: cognitive/$table}
    - name: cognitive_small_batch_learns
      shows: Networks trained at batch 2 get whole trials right (%)
      evidence: {table: cognitive/small_batch}

- positive_controls:
    - name: cognitive_untrained_fail
      shows: No untrained network comes near the criterion (accuracy, %)
      evidence: {table: cognitive/change, measure: accuracy, where: {stage: untrained}}
      summary: max
      at_most: 60
    - name: cognitive_${table}_do_the_task_$coupling
      each:
        table, title: [[delays, Fig. 2], [robustness, ED 5]]
        coupling: [additive, multiplicative]
      shows: The $coupling networks of $title get new trials wholly right at the trained delay (%)
      evidence:
        table: cognitive/$table
        measure: accuracy
        where: {delay_ms: 300, coupling: $coupling}
      summary: median
      at_least: 95
    - name: cognitive_separation_is_found
      shows: Training raises the classes' share of the rates' variance, as the task requires
      evidence:
        table: cognitive/change
        measure: separation
        where: {stage: trained, coupling: multiplicative}
        versus: {stage: untrained}
      summary: median
      at_least: 0.25
    - name: cognitive_finds_$measure
      each:
        measure, delay, least, title:
          - [bump, 300, 1, "a planted bump in velocity"]
          - [final_speed, 900, 0.5, "planted motion at the end of the delay"]
          - [oscillates, 900, 1, "a planted oscillation"]
          - [cycling, 1800, 1, "a planted limit cycle"]
          - [repeats, 1800, 1, "planted sequences"]
          - [drift, 900, 0.01, "a planted change of the state"]
          - [roughness, 300, 0.05, "planted jumps in training"]
      shows: The measure finds $title, against activity that settles
      evidence:
        table: cognitive/planted
        measure: $measure
        where: {pattern: rotating, delay_ms: $delay}
        versus: {pattern: settling}
      summary: median
      at_least: $least

# A ratio of updates is additive over multiplicative, so above 1 favours the paper.
- &slower
  figure: fig1
  kind: comparison
  test: rank_sum
  direction: greater
  effect: ratio
  unit: ×
  evidence: {measure: updates, finished: converged}
  <<: &trained
    fidelity: gaps filled
    fidelity_note: >-
      The timing, stimuli, activation, gate, noise, clipping and scoring of a trial are ours. The
      two stated regularisers of 0.1 are read as one penalty on the weights.
  controls: [cognitive_mante_learns, cognitive_untrained_fail]
  claims:
    - name: fig1b_$task
      each: *tasks
      controls: ["cognitive_${task}_learns", cognitive_untrained_fail]
      statement: Multiplicative coupling learns $title faster
      published: 2  # "2-10 times" is tested at its lower end
      family: tasks
      evidence:
        table: cognitive/tasks
        where: {task: $task, coupling: additive}
        versus: {coupling: multiplicative}
    - name: fig1c_batch_$batch
      each: {batch: [2, 4, 16]}  # the paper lists no batch sizes; batch 8 is fig1b_mante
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
      controls: [cognitive_small_batch_learns, cognitive_untrained_fail]
      statement: Multiplicative coupling learns $title faster at batch 2
      evidence:
        table: cognitive/small_batch
        where: {task: $task, coupling: additive}
        versus: {coupling: multiplicative}

- figure: fig2
  <<: *trained
  controls: [cognitive_sparsity_learn, cognitive_untrained_fail]
  kind: no_difference
  test: rank_sum
  family: sparsity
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

- <<: *slower
  figure: fig2
  claims:
    - name: fig2c_trend  # "a general trend", which the paper claims for no one task
      statement: 16 relay units learn more slowly than 128, over the five tasks
      family: sizes
      controls: [cognitive_feedback_sizes_learn, cognitive_untrained_fail]
      evidence:
        table: cognitive/size_trend
        where: {feedback_units: 16}
        versus: {feedback_units: 128}

# Panels d-g and the video show examples.
- figure: fig2
  <<: &measured
    fidelity: gaps filled
    fidelity_note: >-
      The paper shows examples, so the measure is ours. The networks' unstated settings are those
      of Fig. 1b.
  kind: comparison
  test: rank_sum
  direction: greater
  family: dynamics
  controls: [cognitive_delays_do_the_task_additive, cognitive_delays_do_the_task_multiplicative]
  evidence:
    table: cognitive/delays
    where: {delay_ms: 900, coupling: multiplicative}
    versus: {coupling: additive}
  claims:
    - name: fig2$name
      each:
        name, measure, delay, statement:
          - [d_bump, bump, 300, Velocity rises more in the delay with multiplicative coupling]
          - [e_settling, final_speed, 900, Additive networks are nearer a fixed point after 900 ms]
      statement: $statement
      controls:
        - cognitive_delays_do_the_task_additive
        - cognitive_delays_do_the_task_multiplicative
        - cognitive_finds_$measure
      evidence: {measure: $measure, where: {delay_ms: $delay}}
    - name: fig2e_accuracy
      statement: Multiplicative networks classify better after 900 ms
      unit: points
      evidence: {measure: forced_accuracy}

- figure: fig2
  <<: *measured
  kind: occurrence
  unit: "%"
  claims:
    - name: fig2$name
      each:
        name, measure, delay, what:
          - [e_oscillation, oscillates, 900, oscillate over 900 ms]
          - [f_oscillation, cycling, 1800, "approach a limit cycle over 1,800 ms"]
          - [g_repeats, repeats, 1800, "have units that peak repeatedly over 1,800 ms"]
      statement: Some multiplicative networks $what
      controls: [cognitive_delays_do_the_task_multiplicative, cognitive_finds_$measure]
      evidence:
        table: cognitive/delays
        measure: $measure
        where: {delay_ms: $delay, coupling: multiplicative}

- figure: video1
  <<: *measured
  claims:
    - name: video1_smoothness
      statement: Trajectories change more smoothly in training with multiplicative coupling
      kind: comparison
      test: rank_sum
      direction: greater
      effect: ratio
      unit: ×
      controls: [cognitive_dm_fixed_learns, cognitive_finds_roughness]
      evidence:
        table: cognitive/change
        measure: roughness
        where: {stage: trained, coupling: additive}
        versus: {coupling: multiplicative}

# The paper's chance level is 50 %, so its accuracy is that of a choice between the two classes.
- figure: ed5
  <<: *trained
  controls:
    - cognitive_robustness_do_the_task_additive
    - cognitive_robustness_do_the_task_multiplicative
  evidence: {table: cognitive/robustness, where: {delay_ms: 900, coupling: multiplicative}}
  claims:
    - name: ed5a_$delay
      each: {delay: [400, 500, 900]}
      statement: Multiplicative networks have a higher mean accuracy after $delay ms
      <<: &greater {kind: comparison, direction: greater}
      test: paired_t
      unit: points
      evidence: {measure: forced_accuracy, where: {delay_ms: $delay}, versus: {coupling: additive}}
    - name: ed5a_chance
      statement: Additive networks fall to chance by 900 ms
      published: 50
      unit: "%"
      margin: 10
      evidence: {measure: forced_accuracy, where: {coupling: additive}}
    - name: ed5b_merging_$coupling
      each: {coupling: [additive, multiplicative]}
      statement: The classes are less separated after 900 ms than after 300 ($coupling)
      kind: comparison
      test: signed_rank
      direction: less
      <<: *measured
      controls: [cognitive_robustness_do_the_task_$coupling, cognitive_separation_is_found]
      evidence: {measure: separation, where: {coupling: $coupling}, versus: {delay_ms: 300}}
    - name: ed5b_drift
      statement: Multiplicative trajectories change more with the delay
      <<: [*greater, *measured]
      test: rank_sum
      controls:
        - cognitive_robustness_do_the_task_additive
        - cognitive_robustness_do_the_task_multiplicative
        - cognitive_finds_drift
      evidence: {measure: drift, versus: {coupling: additive}}
