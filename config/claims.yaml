# Every claim of the sources, with what decides it. docs/verdicts.md gives the keys and the rules.
# A claim is committed before its result is first computed.

# Zhang et al. 2025. A ratio of updates is additive over multiplicative, so above 1 favours the paper.
# Fig. 1b: "2-10 times" is tested at its lower end.
fig1b_go_nogo:
  figure: fig1
  statement: Multiplicative coupling learns Go/NoGo faster
  kind: comparison
  test: rank_sum
  direction: greater
  effect: ratio
  published: 2
  unit: ×
  family: tasks
  evidence:
    table: cognitive/tasks
    measure: updates
    where: {task: go_nogo, coupling: additive}
    versus: {coupling: multiplicative}
    finished: converged
fig1b_dm_fixed:
  figure: fig1
  statement: Multiplicative coupling learns DM fixed faster
  kind: comparison
  test: rank_sum
  direction: greater
  effect: ratio
  published: 2
  unit: ×
  family: tasks
  evidence:
    table: cognitive/tasks
    measure: updates
    where: {task: dm_fixed, coupling: additive}
    versus: {coupling: multiplicative}
    finished: converged
fig1b_dm_rt:
  figure: fig1
  statement: Multiplicative coupling learns DM RT faster
  kind: comparison
  test: rank_sum
  direction: greater
  effect: ratio
  published: 2
  unit: ×
  family: tasks
  evidence:
    table: cognitive/tasks
    measure: updates
    where: {task: dm_rt, coupling: additive}
    versus: {coupling: multiplicative}
    finished: converged
fig1b_multisensory:
  figure: fig1
  statement: Multiplicative coupling learns Multisensory faster
  kind: comparison
  test: rank_sum
  direction: greater
  effect: ratio
  published: 2
  unit: ×
  family: tasks
  evidence:
    table: cognitive/tasks
    measure: updates
    where: {task: multisensory, coupling: additive}
    versus: {coupling: multiplicative}
    finished: converged
fig1b_mante:
  figure: fig1
  statement: Multiplicative coupling learns Mante faster
  kind: comparison
  test: rank_sum
  direction: greater
  effect: ratio
  published: 2
  unit: ×
  family: tasks
  evidence:
    table: cognitive/tasks
    measure: updates
    where: {task: mante, coupling: additive}
    versus: {coupling: multiplicative}
    finished: converged

# Fig. 1c. The paper lists no batch sizes.
fig1c_batch_2:
  figure: fig1
  statement: It learns Mante faster at batch 2
  kind: comparison
  test: rank_sum
  direction: greater
  effect: ratio
  unit: ×
  family: batches
  evidence:
    table: cognitive/batches
    measure: updates
    where: {batch_size: 2, coupling: additive}
    versus: {coupling: multiplicative}
    finished: converged
fig1c_batch_4:
  figure: fig1
  statement: It learns Mante faster at batch 4
  kind: comparison
  test: rank_sum
  direction: greater
  effect: ratio
  unit: ×
  family: batches
  evidence:
    table: cognitive/batches
    measure: updates
    where: {batch_size: 4, coupling: additive}
    versus: {coupling: multiplicative}
    finished: converged
fig1c_batch_8:
  figure: fig1
  statement: It learns Mante faster at batch 8
  kind: comparison
  test: rank_sum
  direction: greater
  effect: ratio
  unit: ×
  family: batches
  evidence:
    table: cognitive/batches
    measure: updates
    where: {batch_size: 8, coupling: additive}
    versus: {coupling: multiplicative}
    finished: converged
fig1c_batch_16:
  figure: fig1
  statement: It learns Mante faster at batch 16
  kind: comparison
  test: rank_sum
  direction: greater
  effect: ratio
  unit: ×
  family: batches
  evidence:
    table: cognitive/batches
    measure: updates
    where: {batch_size: 16, coupling: additive}
    versus: {coupling: multiplicative}
    finished: converged
fig1c_small_batch_additive:
  figure: fig1
  statement: Batch 2 needs more updates than batch 16 (additive)
  kind: comparison
  test: rank_sum
  direction: greater
  effect: ratio
  unit: ×
  family: batches
  evidence:
    table: cognitive/batches
    measure: updates
    where: {batch_size: 2, coupling: additive}
    versus: {batch_size: 16}
    finished: converged
fig1c_small_batch_multiplicative:
  figure: fig1
  statement: Batch 2 needs more updates than batch 16 (multiplicative)
  kind: comparison
  test: rank_sum
  direction: greater
  effect: ratio
  unit: ×
  family: batches
  evidence:
    table: cognitive/batches
    measure: updates
    where: {batch_size: 2, coupling: multiplicative}
    versus: {batch_size: 16}
    finished: converged

# Fig. 1d and 1e
fig1d_speed:
  figure: fig1
  statement: It learns to integrate faster (4 epochs against 20)
  kind: comparison
  test: rank_sum
  direction: greater
  effect: ratio
  published: 5
  unit: ×
  family: integration
  evidence:
    table: integration/convergence
    measure: epochs
    where: {variant: primary, coupling: additive}
    versus: {coupling: multiplicative}
    finished: converged
fig1d_plateau_50:
  figure: fig1
  statement: Its final accuracy is higher at length 50
  kind: comparison
  test: paired_t
  direction: greater
  unit: points
  family: integration
  evidence:
    table: integration/plateau
    measure: accuracy
    where: {length: 50, coupling: multiplicative}
    versus: {coupling: additive}
fig1d_plateau_100:
  figure: fig1
  statement: Its final accuracy is higher at length 100
  kind: comparison
  test: paired_t
  direction: greater
  unit: points
  family: integration
  evidence:
    table: integration/plateau
    measure: accuracy
    where: {length: 100, coupling: multiplicative}
    versus: {coupling: additive}
fig1d_plateau_200:
  figure: fig1
  statement: Its final accuracy is higher at length 200
  kind: comparison
  test: paired_t
  direction: greater
  unit: points
  family: integration
  evidence:
    table: integration/plateau
    measure: accuracy
    where: {length: 200, coupling: multiplicative}
    versus: {coupling: additive}
fig1e_mean_0:
  figure: fig1
  statement: Its accuracy is higher at delay 0
  kind: comparison
  test: paired_t
  direction: greater
  unit: points
  family: delays
  evidence:
    table: integration/delays
    measure: accuracy
    where: {pause: noise, delay: 0, coupling: multiplicative}
    versus: {coupling: additive}
fig1e_mean_20:
  figure: fig1
  statement: Its accuracy is higher at delay 20
  kind: comparison
  test: paired_t
  direction: greater
  unit: points
  family: delays
  evidence:
    table: integration/delays
    measure: accuracy
    where: {pause: noise, delay: 20, coupling: multiplicative}
    versus: {coupling: additive}
fig1e_mean_40:
  figure: fig1
  statement: Its accuracy is higher at delay 40
  kind: comparison
  test: paired_t
  direction: greater
  unit: points
  family: delays
  evidence:
    table: integration/delays
    measure: accuracy
    where: {pause: noise, delay: 40, coupling: multiplicative}
    versus: {coupling: additive}
fig1e_mean_80:
  figure: fig1
  statement: Its accuracy is higher at delay 80
  kind: comparison
  test: paired_t
  direction: greater
  unit: points
  family: delays
  evidence:
    table: integration/delays
    measure: accuracy
    where: {pause: noise, delay: 80, coupling: multiplicative}
    versus: {coupling: additive}
fig1e_spread_0:
  figure: fig1
  statement: Its accuracy varies less at delay 0
  kind: comparison
  test: paired_t
  direction: less
  unit: points
  family: spread
  evidence:
    table: integration/delays
    measure: deviation
    where: {pause: noise, delay: 0, coupling: multiplicative}
    versus: {coupling: additive}
fig1e_spread_20:
  figure: fig1
  statement: Its accuracy varies less at delay 20
  kind: comparison
  test: paired_t
  direction: less
  unit: points
  family: spread
  evidence:
    table: integration/delays
    measure: deviation
    where: {pause: noise, delay: 20, coupling: multiplicative}
    versus: {coupling: additive}
fig1e_spread_40:
  figure: fig1
  statement: Its accuracy varies less at delay 40
  kind: comparison
  test: paired_t
  direction: less
  unit: points
  family: spread
  evidence:
    table: integration/delays
    measure: deviation
    where: {pause: noise, delay: 40, coupling: multiplicative}
    versus: {coupling: additive}
fig1e_spread_80:
  figure: fig1
  statement: Its accuracy varies less at delay 80
  kind: comparison
  test: paired_t
  direction: less
  unit: points
  family: spread
  evidence:
    table: integration/delays
    measure: deviation
    where: {pause: noise, delay: 80, coupling: multiplicative}
    versus: {coupling: additive}

# Fig. 1f-i. The paper shows curves and gives no tests, so the measures are ours. Each data set is
# a family of its own.
fig1f_loss:
  <<: &fig1_sequences
    {figure: fig1, kind: comparison, test: rank_sum, direction: greater, unit: points}
  statement: The self-gated RNN lowers its IMDb loss sooner
  direction: less
  unit: nats
  family: imdb
  evidence:
    table: sequences/runs
    measure: mean_loss
    where: {dataset: imdb, coupling: self_gated}
    versus: {coupling: vanilla}
fig1h_accuracy:
  <<: *fig1_sequences
  statement: It is more accurate on TREC-6
  family: trec
  evidence:
    table: sequences/runs
    measure: plateau
    where: {dataset: trec, coupling: self_gated}
    versus: {coupling: vanilla}
fig1h_overfit:
  <<: *fig1_sequences
  statement: The vanilla RNN loses more accuracy to overfitting on TREC-6
  family: trec
  evidence:
    table: sequences/runs
    measure: decline
    where: {dataset: trec, coupling: vanilla}
    versus: {coupling: self_gated}
fig1i_accuracy:
  <<: *fig1_sequences
  statement: It is more accurate on CIFAR-10
  family: cifar10
  evidence:
    table: sequences/runs
    measure: plateau
    where: {dataset: cifar10, coupling: self_gated}
    versus: {coupling: vanilla}
fig1i_overfit:
  <<: *fig1_sequences
  statement: The vanilla RNN loses more accuracy to overfitting on CIFAR-10
  family: cifar10
  evidence:
    table: sequences/runs
    measure: decline
    where: {dataset: cifar10, coupling: vanilla}
    versus: {coupling: self_gated}

# "About 87.5 %".
fig1g_plateau:
  figure: fig1
  published: 87.5
  margin: 1.5
  unit: '%'
  size_needs_protocol: true
  statement: The self-gated RNN's plateau on IMDb
  evidence: {table: sequences/runs, measure: plateau, where: {dataset: imdb, coupling: self_gated}}

# ED 3.
ed3a_rise:
  <<: &ed3
    {figure: ed3, kind: comparison, test: rank_sum, direction: less, unit: nats}
  statement: Its recurrent gradient peaks earlier
  unit: updates
  family: imdb
  evidence:
    table: sequences/gradients
    measure: peak_update
    where: {dataset: imdb, coupling: self_gated}
    versus: {coupling: vanilla}
ed3a_decay:
  <<: *ed3
  statement: Its recurrent gradient decays further
  unit: points
  family: imdb
  evidence:
    table: sequences/gradients
    measure: late_percent
    where: {dataset: imdb, coupling: self_gated}
    versus: {coupling: vanilla}
ed3b_loss:
  <<: *ed3
  statement: Its training loss is lower on TREC-6
  family: trec
  evidence:
    table: sequences/runs
    measure: mean_loss
    where: {dataset: trec, coupling: self_gated}
    versus: {coupling: vanilla}
ed3c_loss:
  <<: *ed3
  statement: Its training loss is lower on CIFAR-10
  family: cifar10
  evidence:
    table: sequences/runs
    measure: mean_loss
    where: {dataset: cifar10, coupling: self_gated}
    versus: {coupling: vanilla}

# ED 1
ed1_go_nogo:
  figure: ed1
  statement: Multiplicative coupling learns Go/NoGo faster at batch 2
  kind: comparison
  test: rank_sum
  direction: greater
  effect: ratio
  unit: ×
  evidence:
    table: cognitive/small_batch
    measure: updates
    where: {task: go_nogo, coupling: additive}
    versus: {coupling: multiplicative}
    finished: converged
ed1_dm_fixed:
  figure: ed1
  statement: Multiplicative coupling learns DM fixed faster at batch 2
  kind: comparison
  test: rank_sum
  direction: greater
  effect: ratio
  unit: ×
  evidence:
    table: cognitive/small_batch
    measure: updates
    where: {task: dm_fixed, coupling: additive}
    versus: {coupling: multiplicative}
    finished: converged
ed1_dm_rt:
  figure: ed1
  statement: Multiplicative coupling learns DM RT faster at batch 2
  kind: comparison
  test: rank_sum
  direction: greater
  effect: ratio
  unit: ×
  evidence:
    table: cognitive/small_batch
    measure: updates
    where: {task: dm_rt, coupling: additive}
    versus: {coupling: multiplicative}
    finished: converged
ed1_multisensory:
  figure: ed1
  statement: Multiplicative coupling learns Multisensory faster at batch 2
  kind: comparison
  test: rank_sum
  direction: greater
  effect: ratio
  unit: ×
  evidence:
    table: cognitive/small_batch
    measure: updates
    where: {task: multisensory, coupling: additive}
    versus: {coupling: multiplicative}
    finished: converged

# ED 2 and Supplementary Notes 4 and 7. An exponent's margin is twice its published SD.
ed2a_clusters:
  figure: ed2
  statement: The trajectories of the two couplings form separate clusters
  published: 100
  unit: "%"
  margin: 10
  evidence:
    table: integration/trajectories
    measure: own_neighbour_percent
    where: {coupling: multiplicative}
ed2c_clusters:
  figure: ed2
  statement: The Jacobians of the two couplings form separate clusters
  published: 100
  unit: "%"
  margin: 10
  evidence:
    table: integration/jacobians
    measure: own_neighbour_percent
    where: {coupling: multiplicative}
ed2b_correlation:
  figure: ed2
  statement: Accuracy falls with the variance of Γ
  kind: comparison
  test: spearman
  direction: less
  published: -0.455
  evidence:
    table: integration/internals
    measure: accuracy
    where: {variant: primary}
    against: drive_variance
ed2b_correlation_long_step:
  figure: ed2
  statement: The same with dt = 0.4
  kind: comparison
  test: spearman
  direction: less
  published: -0.403
  evidence:
    table: integration/internals
    measure: accuracy
    where: {variant: long_step}
    against: drive_variance
ed2b_variance:
  figure: ed2
  statement: Γ varies more in trained additive networks
  kind: comparison
  test: rank_sum
  direction: greater
  effect: ratio
  unit: ×
  evidence:
    table: integration/internals
    measure: drive_variance
    where: {variant: primary, coupling: additive}
    versus: {coupling: multiplicative}
ed2d_correlation:
  figure: ed2
  statement: Accuracy falls with the largest Lyapunov exponent
  kind: comparison
  test: spearman
  direction: less
  published: -0.578
  evidence:
    table: integration/internals
    measure: accuracy
    where: {variant: primary}
    against: exponent
ed2d_exponent_multiplicative:
  figure: ed2
  statement: Largest Lyapunov exponent (multiplicative)
  published: -0.0504
  margin: 0.0012
  evidence:
    table: integration/internals
    measure: exponent
    where: {variant: primary, coupling: multiplicative}
ed2d_exponent_additive:
  figure: ed2
  statement: Largest Lyapunov exponent (additive)
  published: -0.0463
  margin: 0.0018
  evidence:
    table: integration/internals
    measure: exponent
    where: {variant: primary, coupling: additive}
note4_variance:
  figure: gate_structure
  statement: Γ varies more in untrained additive networks
  kind: comparison
  test: signed_rank
  direction: greater
  effect: ratio
  unit: ×
  family: variance
  evidence:
    table: integration/initial_variance
    measure: drive_variance
    where: {coupling: additive}
    versus: {coupling: multiplicative}

# Fig. 2. Panels b and d-g show examples; the measures over all seeds are ours.
fig2a_sparsity:
  figure: fig2
  statement: Sparsity 0.8 learns as fast as sparsity 0.2
  kind: no_difference
  effect: ratio
  unit: ×
  margin: 0.25
  evidence:
    table: cognitive/sparsity
    measure: updates
    where: {feedback_sparsity: 0.8}
    versus: {feedback_sparsity: 0.2}
    finished: converged
fig2a_frozen:
  figure: fig2
  statement: Frozen sparse projections learn as fast as trained dense ones
  kind: no_difference
  effect: ratio
  unit: ×
  margin: 0.25
  evidence:
    table: cognitive/sparsity
    measure: updates
    where: {feedback_sparsity: 0.2}
    versus: {feedback_sparsity: 0}
    finished: converged
fig2b_separation:
  figure: fig2
  statement: The classes separate over training
  kind: comparison
  test: signed_rank
  direction: greater
  family: dynamics
  evidence:
    table: cognitive/change
    measure: separation
    where: {stage: trained, coupling: multiplicative}
    versus: {stage: untrained}
fig2c_go_nogo:
  figure: fig2
  statement: 16 relay units learn Go/NoGo more slowly than 128
  kind: comparison
  test: rank_sum
  direction: greater
  effect: ratio
  unit: ×
  family: sizes
  evidence:
    table: cognitive/feedback_sizes
    measure: updates
    where: {task: go_nogo, feedback_units: 16}
    versus: {feedback_units: 128}
    finished: converged
fig2c_dm_fixed:
  figure: fig2
  statement: 16 relay units learn DM fixed more slowly than 128
  kind: comparison
  test: rank_sum
  direction: greater
  effect: ratio
  unit: ×
  family: sizes
  evidence:
    table: cognitive/feedback_sizes
    measure: updates
    where: {task: dm_fixed, feedback_units: 16}
    versus: {feedback_units: 128}
    finished: converged
fig2c_dm_rt:
  figure: fig2
  statement: 16 relay units learn DM RT more slowly than 128
  kind: comparison
  test: rank_sum
  direction: greater
  effect: ratio
  unit: ×
  family: sizes
  evidence:
    table: cognitive/feedback_sizes
    measure: updates
    where: {task: dm_rt, feedback_units: 16}
    versus: {feedback_units: 128}
    finished: converged
fig2c_multisensory:
  figure: fig2
  statement: 16 relay units learn Multisensory more slowly than 128
  kind: comparison
  test: rank_sum
  direction: greater
  effect: ratio
  unit: ×
  family: sizes
  evidence:
    table: cognitive/feedback_sizes
    measure: updates
    where: {task: multisensory, feedback_units: 16}
    versus: {feedback_units: 128}
    finished: converged
fig2c_mante:
  figure: fig2
  statement: 16 relay units learn Mante more slowly than 128
  kind: comparison
  test: rank_sum
  direction: greater
  effect: ratio
  unit: ×
  family: sizes
  evidence:
    table: cognitive/feedback_sizes
    measure: updates
    where: {task: mante, feedback_units: 16}
    versus: {feedback_units: 128}
    finished: converged
fig2d_bump:
  figure: fig2
  statement: Velocity rises more in the delay with multiplicative coupling
  kind: comparison
  test: rank_sum
  direction: greater
  family: dynamics
  evidence:
    table: cognitive/delays
    measure: bump
    where: {delay_ms: 300, coupling: multiplicative}
    versus: {coupling: additive}
fig2e_settling:
  figure: fig2
  statement: Additive networks are nearer a fixed point after 900 ms
  kind: comparison
  test: rank_sum
  direction: greater
  family: dynamics
  evidence:
    table: cognitive/delays
    measure: final_speed
    where: {delay_ms: 900, coupling: multiplicative}
    versus: {coupling: additive}
fig2e_oscillation:
  figure: fig2
  statement: Multiplicative networks oscillate more over 900 ms
  kind: comparison
  test: rank_sum
  direction: greater
  family: dynamics
  evidence:
    table: cognitive/delays
    measure: oscillation
    where: {delay_ms: 900, coupling: multiplicative}
    versus: {coupling: additive}
fig2e_accuracy:
  figure: fig2
  statement: They are more accurate after 900 ms
  kind: comparison
  test: rank_sum
  direction: greater
  unit: points
  family: dynamics
  evidence:
    table: cognitive/delays
    measure: accuracy
    where: {delay_ms: 900, coupling: multiplicative}
    versus: {coupling: additive}
fig2f_oscillation:
  figure: fig2
  statement: They oscillate more over 1,800 ms
  kind: comparison
  test: rank_sum
  direction: greater
  family: dynamics
  evidence:
    table: cognitive/delays
    measure: oscillation
    where: {delay_ms: 1800, coupling: multiplicative}
    versus: {coupling: additive}
fig2g_repeats:
  figure: fig2
  statement: More of their units peak repeatedly over 1,800 ms
  kind: comparison
  test: rank_sum
  direction: greater
  unit: points
  family: dynamics
  evidence:
    table: cognitive/delays
    measure: repeating_percent
    where: {delay_ms: 1800, coupling: multiplicative}
    versus: {coupling: additive}
fig2h_peaks:
  figure: fig2
  statement: Mouse PFC cells have more peaks in a long delay than in a short one
  kind: comparison
  test: rank_sum
  direction: greater
  private: true
  family: recordings
  evidence:
    table: dynamics/peaks
    measure: peaks
    where: {delay: long}
    versus: {delay: short}
    unit: cell
gate_structure:
  figure: gate_structure
  statement: The gate h hᵀ gains task structure over training
  kind: comparison
  test: signed_rank
  direction: greater
  evidence:
    table: cognitive/change
    measure: gate_share
    where: {stage: trained, coupling: multiplicative}
    versus: {stage: untrained}
video1_smoothness:
  figure: video1
  statement: Trajectories change more smoothly in training with multiplicative coupling
  kind: comparison
  test: rank_sum
  direction: greater
  effect: ratio
  unit: ×
  evidence:
    table: cognitive/change
    measure: roughness
    where: {stage: trained, coupling: additive}
    versus: {coupling: multiplicative}

# ED 4, over many random pairs of contexts
ed4_multiplicative:
  figure: ed4
  statement: A context changes the type of portrait more often under multiplicative coupling
  kind: comparison
  test: signed_rank
  direction: greater
  unit: points
  evidence:
    table: dynamics/runs
    measure: changed_percent
    where: {coupling: multiplicative}
    versus: {coupling: additive}
ed4_additive:
  figure: ed4
  statement: It never does so under additive coupling
  published: 0
  unit: "%"
  margin: 5
  evidence:
    table: dynamics/runs
    measure: changed_percent
    where: {coupling: additive}

# ED 5
ed5a_400:
  figure: ed5
  statement: Multiplicative networks are more accurate after 400 ms
  kind: comparison
  test: rank_sum
  direction: greater
  unit: points
  evidence:
    table: cognitive/robustness
    measure: accuracy
    where: {delay_ms: 400, coupling: multiplicative}
    versus: {coupling: additive}
ed5a_500:
  figure: ed5
  statement: Multiplicative networks are more accurate after 500 ms
  kind: comparison
  test: rank_sum
  direction: greater
  unit: points
  evidence:
    table: cognitive/robustness
    measure: accuracy
    where: {delay_ms: 500, coupling: multiplicative}
    versus: {coupling: additive}
ed5a_900:
  figure: ed5
  statement: Multiplicative networks are more accurate after 900 ms
  kind: comparison
  test: rank_sum
  direction: greater
  unit: points
  evidence:
    table: cognitive/robustness
    measure: accuracy
    where: {delay_ms: 900, coupling: multiplicative}
    versus: {coupling: additive}
ed5a_chance:
  figure: ed5
  statement: Additive networks fall to chance by 900 ms
  published: 50
  unit: "%"
  margin: 10
  evidence:
    table: cognitive/robustness
    measure: accuracy
    where: {delay_ms: 900, coupling: additive}
ed5b_merging_additive:
  figure: ed5
  statement: The classes are less separated after 900 ms than after 300 (additive)
  kind: comparison
  test: signed_rank
  direction: less
  evidence:
    table: cognitive/robustness
    measure: separation
    where: {delay_ms: 900, coupling: additive}
    versus: {delay_ms: 300}
ed5b_merging_multiplicative:
  figure: ed5
  statement: The classes are less separated after 900 ms than after 300 (multiplicative)
  kind: comparison
  test: signed_rank
  direction: less
  evidence:
    table: cognitive/robustness
    measure: separation
    where: {delay_ms: 900, coupling: multiplicative}
    versus: {delay_ms: 300}
ed5b_drift:
  figure: ed5
  statement: Multiplicative trajectories change more with the delay
  kind: comparison
  test: rank_sum
  direction: greater
  evidence:
    table: cognitive/robustness
    measure: drift
    where: {delay_ms: 900, coupling: multiplicative}
    versus: {coupling: additive}

# ED 6
ed6b_one_peak:
  figure: ed6
  statement: Mouse PFC cells have one peak in a short delay
  published: 1
  margin: 0.5
  private: true
  evidence:
    table: dynamics/peaks
    measure: peaks
    where: {delay: short}
    unit: cell
ed6c_two_peaks:
  figure: ed6
  statement: They have two in a long delay
  published: 2
  margin: 0.5
  private: true
  evidence:
    table: dynamics/peaks
    measure: peaks
    where: {delay: long}
    unit: cell

# Fig. 3b: "5-8 folds" is tested at its lower end.
fig3b_go_nogo:
  <<: &fig3b
    {figure: fig3, kind: comparison, test: rank_sum, direction: greater, family: tasks, effect: ratio, published: 5, unit: ×}
  statement: Multiplicative coupling learns Go/NoGo faster from reward
  evidence:
    table: reinforcement/tasks
    measure: updates
    where: {environment: go_nogo, coupling: additive}
    versus: {coupling: multiplicative}
    finished: converged
fig3b_dm_fixed:
  <<: *fig3b
  statement: Multiplicative coupling learns DM fixed faster from reward
  evidence:
    table: reinforcement/tasks
    measure: updates
    where: {environment: dm_fixed, coupling: additive}
    versus: {coupling: multiplicative}
    finished: converged
fig3b_dm_rt:
  <<: *fig3b
  statement: Multiplicative coupling learns DM RT faster from reward
  evidence:
    table: reinforcement/tasks
    measure: updates
    where: {environment: dm_rt, coupling: additive}
    versus: {coupling: multiplicative}
    finished: converged
fig3b_multisensory:
  <<: *fig3b
  statement: Multiplicative coupling learns Multisensory faster from reward
  evidence:
    table: reinforcement/tasks
    measure: updates
    where: {environment: multisensory, coupling: additive}
    versus: {coupling: multiplicative}
    finished: converged
fig3b_mante:
  <<: *fig3b
  statement: Multiplicative coupling learns Mante faster from reward
  evidence:
    table: reinforcement/tasks
    measure: updates
    where: {environment: mante, coupling: additive}
    versus: {coupling: multiplicative}
    finished: converged

# Fig. 3e-h. "40 % faster" and "75 % improvement" are read as the smaller ratios that they allow.
fig3e_usual:
  <<: &fig3
    {figure: fig3, kind: comparison, test: rank_sum, direction: greater, family: control, effect: ratio, unit: ×}
  statement: It learns mountain car faster at the usual batch size
  published: 1.4
  evidence:
    table: reinforcement/mountain_car
    measure: updates
    where: {variant: primary, coupling: additive}
    versus: {coupling: multiplicative}
    finished: converged
fig3e_small:
  <<: *fig3
  statement: It learns mountain car faster at a small batch size
  published: 1.4
  evidence:
    table: reinforcement/mountain_car
    measure: updates
    where: {variant: small batch, coupling: additive}
    versus: {coupling: multiplicative}
    finished: converged
fig3f_successes:
  <<: *fig3
  statement: Its agents reach the goal more often
  effect: difference
  unit: episodes
  evidence:
    table: reinforcement/successes
    measure: successes
    where: {coupling: multiplicative}
    versus: {coupling: additive}
fig3h_cart_pole:
  <<: *fig3
  statement: It learns cart-pole faster
  published: 1.75
  evidence:
    table: reinforcement/cart_pole
    measure: updates
    where: {coupling: additive}
    versus: {coupling: multiplicative}
    finished: converged

# Fig. 4b: "10-50 %" is tested at its lower end. The speed-up is the mean over seeds of
# 100 (uncoupled - coupled) / uncoupled epochs, as in the authors' plot.
fig4b_speed_bptt1_30:
  <<: &fig4b
    {figure: fig4, kind: comparison, test: signed_rank, direction: greater, family: speed, published: 10, unit: '%'}
  statement: Coupling speeds the line task under BPTT at batch 1, 30 cells
  evidence:
    table: spiking/line
    measure: relative_epochs
    where: {rule: bptt, batch_size: 1, size: 30, coupling: uncoupled}
    versus: {coupling: 'λ 0.5, η 0.5'}
    finished: converged
fig4b_speed_bptt1_50:
  <<: *fig4b
  statement: Coupling speeds the line task under BPTT at batch 1, 50 cells
  evidence:
    table: spiking/line
    measure: relative_epochs
    where: {rule: bptt, batch_size: 1, size: 50, coupling: uncoupled}
    versus: {coupling: 'λ 0.5, η 0.5'}
    finished: converged
fig4b_speed_bptt1_100:
  <<: *fig4b
  statement: Coupling speeds the line task under BPTT at batch 1, 100 cells
  evidence:
    table: spiking/line
    measure: relative_epochs
    where: {rule: bptt, batch_size: 1, size: 100, coupling: uncoupled}
    versus: {coupling: 'λ 0.5, η 0.5'}
    finished: converged
fig4b_speed_bptt50_30:
  <<: *fig4b
  statement: Coupling speeds the line task under BPTT at batch 50, 30 cells
  evidence:
    table: spiking/line
    measure: relative_epochs
    where: {rule: bptt, batch_size: 50, size: 30, coupling: uncoupled}
    versus: {coupling: 'λ 0.5, η 0.5'}
    finished: converged
fig4b_speed_bptt50_50:
  <<: *fig4b
  statement: Coupling speeds the line task under BPTT at batch 50, 50 cells
  evidence:
    table: spiking/line
    measure: relative_epochs
    where: {rule: bptt, batch_size: 50, size: 50, coupling: uncoupled}
    versus: {coupling: 'λ 0.5, η 0.5'}
    finished: converged
fig4b_speed_bptt50_100:
  <<: *fig4b
  statement: Coupling speeds the line task under BPTT at batch 50, 100 cells
  evidence:
    table: spiking/line
    measure: relative_epochs
    where: {rule: bptt, batch_size: 50, size: 100, coupling: uncoupled}
    versus: {coupling: 'λ 0.5, η 0.5'}
    finished: converged
fig4b_speed_bptt100_30:
  <<: *fig4b
  statement: Coupling speeds the line task under BPTT at batch 100, 30 cells
  evidence:
    table: spiking/line
    measure: relative_epochs
    where: {rule: bptt, batch_size: 100, size: 30, coupling: uncoupled}
    versus: {coupling: 'λ 0.5, η 0.5'}
    finished: converged
fig4b_speed_bptt100_50:
  <<: *fig4b
  statement: Coupling speeds the line task under BPTT at batch 100, 50 cells
  evidence:
    table: spiking/line
    measure: relative_epochs
    where: {rule: bptt, batch_size: 100, size: 50, coupling: uncoupled}
    versus: {coupling: 'λ 0.5, η 0.5'}
    finished: converged
fig4b_speed_bptt100_100:
  <<: *fig4b
  statement: Coupling speeds the line task under BPTT at batch 100, 100 cells
  evidence:
    table: spiking/line
    measure: relative_epochs
    where: {rule: bptt, batch_size: 100, size: 100, coupling: uncoupled}
    versus: {coupling: 'λ 0.5, η 0.5'}
    finished: converged
fig4b_speed_stdp_30:
  <<: *fig4b
  statement: Coupling speeds the line task under STDP, 30 cells
  evidence:
    table: spiking/line
    measure: relative_epochs
    where: {rule: stdp, batch_size: 1, size: 30, coupling: uncoupled}
    versus: {coupling: 'λ 0.5, η 0.5'}
    finished: converged
fig4b_speed_stdp_50:
  <<: *fig4b
  statement: Coupling speeds the line task under STDP, 50 cells
  evidence:
    table: spiking/line
    measure: relative_epochs
    where: {rule: stdp, batch_size: 1, size: 50, coupling: uncoupled}
    versus: {coupling: 'λ 0.5, η 0.5'}
    finished: converged
fig4b_speed_stdp_100:
  <<: *fig4b
  statement: Coupling speeds the line task under STDP, 100 cells
  evidence:
    table: spiking/line
    measure: relative_epochs
    where: {rule: stdp, batch_size: 1, size: 100, coupling: uncoupled}
    versus: {coupling: 'λ 0.5, η 0.5'}
    finished: converged

# Results: the speed-up at 100 cells less that at 30.
fig4b_size_bptt1:
  <<: &fig4b_size
    {figure: fig4, kind: comparison, test: signed_rank, direction: greater, family: size, unit: points}
  statement: The speed-up grows with size under BPTT at batch 1
  evidence:
    table: spiking/line
    measure: relative_epochs
    where: {rule: bptt, batch_size: 1, size: 30, coupling: 'λ 0.5, η 0.5'}
    versus: {size: 100}
fig4b_size_bptt50:
  <<: *fig4b_size
  statement: The speed-up grows with size under BPTT at batch 50
  evidence:
    table: spiking/line
    measure: relative_epochs
    where: {rule: bptt, batch_size: 50, size: 30, coupling: 'λ 0.5, η 0.5'}
    versus: {size: 100}
fig4b_size_bptt100:
  <<: *fig4b_size
  statement: The speed-up grows with size under BPTT at batch 100
  evidence:
    table: spiking/line
    measure: relative_epochs
    where: {rule: bptt, batch_size: 100, size: 30, coupling: 'λ 0.5, η 0.5'}
    versus: {size: 100}
fig4b_size_stdp:
  <<: *fig4b_size
  statement: The speed-up grows with size under STDP
  evidence:
    table: spiking/line
    measure: relative_epochs
    where: {rule: stdp, batch_size: 1, size: 30, coupling: 'λ 0.5, η 0.5'}
    versus: {size: 100}

# Fig. 4c and d. The paper names no batch size for d, so we take the middle one.
fig4c_accuracy_30:
  <<: &fig4cd
    {figure: fig4, kind: comparison, test: signed_rank, direction: greater, family: accuracy, unit: points}
  statement: Coupling raises line accuracy under STDP, 30 cells
  evidence:
    table: spiking/line
    measure: accuracy_at_convergence
    where: {rule: stdp, batch_size: 1, size: 30, coupling: 'λ 0.5, η 0.5'}
    versus: {coupling: uncoupled}
fig4c_accuracy_50:
  <<: *fig4cd
  statement: Coupling raises line accuracy under STDP, 50 cells
  evidence:
    table: spiking/line
    measure: accuracy_at_convergence
    where: {rule: stdp, batch_size: 1, size: 50, coupling: 'λ 0.5, η 0.5'}
    versus: {coupling: uncoupled}
fig4c_accuracy_100:
  <<: *fig4cd
  statement: Coupling raises line accuracy under STDP, 100 cells
  evidence:
    table: spiking/line
    measure: accuracy_at_convergence
    where: {rule: stdp, batch_size: 1, size: 100, coupling: 'λ 0.5, η 0.5'}
    versus: {coupling: uncoupled}
fig4d_accuracy_30:
  <<: *fig4cd
  statement: Coupling raises line accuracy under BPTT at batch 50, 30 cells
  evidence:
    table: spiking/line
    measure: accuracy_at_convergence
    where: {rule: bptt, batch_size: 50, size: 30, coupling: 'λ 0.5, η 0.5'}
    versus: {coupling: uncoupled}
fig4d_accuracy_50:
  <<: *fig4cd
  statement: Coupling raises line accuracy under BPTT at batch 50, 50 cells
  evidence:
    table: spiking/line
    measure: accuracy_at_convergence
    where: {rule: bptt, batch_size: 50, size: 50, coupling: 'λ 0.5, η 0.5'}
    versus: {coupling: uncoupled}
fig4d_accuracy_100:
  <<: *fig4cd
  statement: Coupling raises line accuracy under BPTT at batch 50, 100 cells
  evidence:
    table: spiking/line
    measure: accuracy_at_convergence
    where: {rule: bptt, batch_size: 50, size: 100, coupling: 'λ 0.5, η 0.5'}
    versus: {coupling: uncoupled}

# Results: "low variance", as the distance of a run's accuracy from its arm's median.
fig4d_spread_30:
  <<: &fig4d_spread
    {figure: fig4, kind: comparison, test: signed_rank, direction: less, family: spread, unit: points}
  statement: Coupled accuracy varies less under BPTT at batch 50, 30 cells
  evidence:
    table: spiking/line
    measure: deviation
    where: {rule: bptt, batch_size: 50, size: 30, coupling: 'λ 0.5, η 0.5'}
    versus: {coupling: uncoupled}
fig4d_spread_50:
  <<: *fig4d_spread
  statement: Coupled accuracy varies less under BPTT at batch 50, 50 cells
  evidence:
    table: spiking/line
    measure: deviation
    where: {rule: bptt, batch_size: 50, size: 50, coupling: 'λ 0.5, η 0.5'}
    versus: {coupling: uncoupled}
fig4d_spread_100:
  <<: *fig4d_spread
  statement: Coupled accuracy varies less under BPTT at batch 50, 100 cells
  evidence:
    table: spiking/line
    measure: deviation
    where: {rule: bptt, batch_size: 50, size: 100, coupling: 'λ 0.5, η 0.5'}
    versus: {coupling: uncoupled}

# ED 7.
ed7_accuracy_bptt1_30:
  <<: &ed7
    {figure: ed7, kind: comparison, test: signed_rank, direction: greater, family: accuracy, unit: points}
  statement: Coupling raises line accuracy under BPTT at batch 1, 30 cells
  evidence:
    table: spiking/line
    measure: accuracy_at_convergence
    where: {rule: bptt, batch_size: 1, size: 30, coupling: 'λ 0.5, η 0.5'}
    versus: {coupling: uncoupled}
ed7_accuracy_bptt1_50:
  <<: *ed7
  statement: Coupling raises line accuracy under BPTT at batch 1, 50 cells
  evidence:
    table: spiking/line
    measure: accuracy_at_convergence
    where: {rule: bptt, batch_size: 1, size: 50, coupling: 'λ 0.5, η 0.5'}
    versus: {coupling: uncoupled}
ed7_accuracy_bptt1_100:
  <<: *ed7
  statement: Coupling raises line accuracy under BPTT at batch 1, 100 cells
  evidence:
    table: spiking/line
    measure: accuracy_at_convergence
    where: {rule: bptt, batch_size: 1, size: 100, coupling: 'λ 0.5, η 0.5'}
    versus: {coupling: uncoupled}
ed7_accuracy_bptt100_30:
  <<: *ed7
  statement: Coupling raises line accuracy under BPTT at batch 100, 30 cells
  evidence:
    table: spiking/line
    measure: accuracy_at_convergence
    where: {rule: bptt, batch_size: 100, size: 30, coupling: 'λ 0.5, η 0.5'}
    versus: {coupling: uncoupled}
ed7_accuracy_bptt100_50:
  <<: *ed7
  statement: Coupling raises line accuracy under BPTT at batch 100, 50 cells
  evidence:
    table: spiking/line
    measure: accuracy_at_convergence
    where: {rule: bptt, batch_size: 100, size: 50, coupling: 'λ 0.5, η 0.5'}
    versus: {coupling: uncoupled}
ed7_accuracy_bptt100_100:
  <<: *ed7
  statement: Coupling raises line accuracy under BPTT at batch 100, 100 cells
  evidence:
    table: spiking/line
    measure: accuracy_at_convergence
    where: {rule: bptt, batch_size: 100, size: 100, coupling: 'λ 0.5, η 0.5'}
    versus: {coupling: uncoupled}

# Results: accuracy at 100 cells less that at 30.
ed7_large_uncoupled:
  figure: ed7
  kind: comparison
  test: signed_rank
  direction: less
  family: size
  unit: points
  statement: A larger uncoupled network can be less accurate (BPTT at batch 1)
  evidence:
    table: spiking/line
    measure: accuracy_at_convergence
    where: {rule: bptt, batch_size: 1, size: 100, coupling: uncoupled}
    versus: {size: 30}

# Fig. 4f and g. The sizes are those in the authors' logs.
fig4f_accuracy:
  <<: &fig4fg
    {figure: fig4, kind: comparison, test: signed_rank, direction: greater, family: mnist}
  size_needs_protocol: true
  statement: Coupling raises MNIST accuracy under STDP
  published: 1.7
  unit: points
  evidence:
    table: spiking/mnist
    measure: accuracy_at_convergence
    where: {rule: stdp, size: 200, coupled: true}
    versus: {coupled: false}
fig4f_speed:
  <<: *fig4fg
  size_needs_protocol: true
  statement: Coupling speeds MNIST convergence under STDP
  published: 1.13
  unit: ×
  effect: ratio
  evidence:
    table: spiking/mnist
    measure: convergence_epoch
    where: {rule: stdp, size: 200, coupled: false}
    versus: {coupled: true}
    finished: converged
fig4g_accuracy:
  <<: *fig4fg
  size_needs_protocol: true
  statement: Coupling raises MNIST accuracy under BPTT
  published: 6.3
  unit: points
  evidence:
    table: spiking/mnist
    measure: accuracy_at_convergence
    where: {rule: bptt, size: 200, coupled: true}
    versus: {coupled: false}
fig4g_speed:
  <<: *fig4fg
  size_needs_protocol: true
  statement: Coupling speeds MNIST convergence under BPTT
  published: 2.05
  unit: ×
  effect: ratio
  evidence:
    table: spiking/mnist
    measure: convergence_epoch
    where: {rule: bptt, size: 200, coupled: false}
    versus: {coupled: true}
    finished: converged

# Mean accuracy at convergence in the authors' public logs.
logs_line_bptt1_30_uncoupled:
  <<: &logs
    {figure: fig4, unit: '%', margin: 2}
  statement: Line accuracy under BPTT at batch 1, 30 cells, uncoupled
  published: 98.7
  evidence:
    table: spiking/line
    measure: accuracy_at_convergence
    where: {rule: bptt, batch_size: 1, size: 30, coupling: uncoupled}
logs_line_bptt1_30_coupled:
  <<: *logs
  statement: Line accuracy under BPTT at batch 1, 30 cells, coupled
  published: 99.8
  evidence:
    table: spiking/line
    measure: accuracy_at_convergence
    where: {rule: bptt, batch_size: 1, size: 30, coupling: 'λ 0.5, η 0.5'}
logs_line_bptt50_30_uncoupled:
  <<: *logs
  statement: Line accuracy under BPTT at batch 50, 30 cells, uncoupled
  published: 98.8
  evidence:
    table: spiking/line
    measure: accuracy_at_convergence
    where: {rule: bptt, batch_size: 50, size: 30, coupling: uncoupled}
logs_line_bptt50_30_coupled:
  <<: *logs
  statement: Line accuracy under BPTT at batch 50, 30 cells, coupled
  published: 99.7
  evidence:
    table: spiking/line
    measure: accuracy_at_convergence
    where: {rule: bptt, batch_size: 50, size: 30, coupling: 'λ 0.5, η 0.5'}
logs_line_bptt100_30_uncoupled:
  <<: *logs
  statement: Line accuracy under BPTT at batch 100, 30 cells, uncoupled
  published: 98.8
  evidence:
    table: spiking/line
    measure: accuracy_at_convergence
    where: {rule: bptt, batch_size: 100, size: 30, coupling: uncoupled}
logs_line_bptt100_30_coupled:
  <<: *logs
  statement: Line accuracy under BPTT at batch 100, 30 cells, coupled
  published: 99.7
  evidence:
    table: spiking/line
    measure: accuracy_at_convergence
    where: {rule: bptt, batch_size: 100, size: 30, coupling: 'λ 0.5, η 0.5'}
logs_line_bptt1_100_uncoupled:
  <<: *logs
  statement: Line accuracy under BPTT at batch 1, 100 cells, uncoupled
  published: 93.3
  evidence:
    table: spiking/line
    measure: accuracy_at_convergence
    where: {rule: bptt, batch_size: 1, size: 100, coupling: uncoupled}
logs_line_bptt1_100_coupled:
  <<: *logs
  statement: Line accuracy under BPTT at batch 1, 100 cells, coupled
  published: 99.8
  evidence:
    table: spiking/line
    measure: accuracy_at_convergence
    where: {rule: bptt, batch_size: 1, size: 100, coupling: 'λ 0.5, η 0.5'}
logs_line_bptt50_100_uncoupled:
  <<: *logs
  statement: Line accuracy under BPTT at batch 50, 100 cells, uncoupled
  published: 98.7
  evidence:
    table: spiking/line
    measure: accuracy_at_convergence
    where: {rule: bptt, batch_size: 50, size: 100, coupling: uncoupled}
logs_line_bptt50_100_coupled:
  <<: *logs
  statement: Line accuracy under BPTT at batch 50, 100 cells, coupled
  published: 99.5
  evidence:
    table: spiking/line
    measure: accuracy_at_convergence
    where: {rule: bptt, batch_size: 50, size: 100, coupling: 'λ 0.5, η 0.5'}
logs_line_bptt100_100_uncoupled:
  <<: *logs
  statement: Line accuracy under BPTT at batch 100, 100 cells, uncoupled
  published: 98.8
  evidence:
    table: spiking/line
    measure: accuracy_at_convergence
    where: {rule: bptt, batch_size: 100, size: 100, coupling: uncoupled}
logs_line_bptt100_100_coupled:
  <<: *logs
  statement: Line accuracy under BPTT at batch 100, 100 cells, coupled
  published: 99.5
  evidence:
    table: spiking/line
    measure: accuracy_at_convergence
    where: {rule: bptt, batch_size: 100, size: 100, coupling: 'λ 0.5, η 0.5'}
logs_line_stdp_30_uncoupled:
  <<: *logs
  statement: Line accuracy under STDP, 30 cells, uncoupled
  published: 83.1
  evidence:
    table: spiking/line
    measure: accuracy_at_convergence
    where: {rule: stdp, batch_size: 1, size: 30, coupling: uncoupled}
logs_line_stdp_30_coupled:
  <<: *logs
  statement: Line accuracy under STDP, 30 cells, coupled
  published: 85.8
  evidence:
    table: spiking/line
    measure: accuracy_at_convergence
    where: {rule: stdp, batch_size: 1, size: 30, coupling: 'λ 0.5, η 0.5'}
logs_line_stdp_100_uncoupled:
  <<: *logs
  statement: Line accuracy under STDP, 100 cells, uncoupled
  published: 93.0
  evidence:
    table: spiking/line
    measure: accuracy_at_convergence
    where: {rule: stdp, batch_size: 1, size: 100, coupling: uncoupled}
logs_line_stdp_100_coupled:
  <<: *logs
  statement: Line accuracy under STDP, 100 cells, coupled
  published: 94.0
  evidence:
    table: spiking/line
    measure: accuracy_at_convergence
    where: {rule: stdp, batch_size: 1, size: 100, coupling: 'λ 0.5, η 0.5'}
logs_mnist_bptt_uncoupled:
  <<: *logs
  size_needs_protocol: true
  statement: MNIST accuracy under BPTT, uncoupled
  published: 89.7
  evidence:
    table: spiking/mnist
    measure: accuracy_at_convergence
    where: {rule: bptt, size: 200, coupled: false}
logs_mnist_bptt_coupled:
  <<: *logs
  size_needs_protocol: true
  statement: MNIST accuracy under BPTT, coupled
  published: 96.0
  evidence:
    table: spiking/mnist
    measure: accuracy_at_convergence
    where: {rule: bptt, size: 200, coupled: true}
logs_mnist_stdp_uncoupled:
  <<: *logs
  size_needs_protocol: true
  statement: MNIST accuracy under STDP, uncoupled
  published: 87.6
  margin: 3
  evidence:
    table: spiking/mnist
    measure: accuracy_at_convergence
    where: {rule: stdp, size: 200, coupled: false}
logs_mnist_stdp_coupled:
  <<: *logs
  size_needs_protocol: true
  statement: MNIST accuracy under STDP, coupled
  published: 89.3
  margin: 3
  evidence:
    table: spiking/mnist
    measure: accuracy_at_convergence
    where: {rule: stdp, size: 200, coupled: true}

# Fig. 5b.
fig5b_first:
  <<: &fig5b
    {figure: fig5, kind: comparison, test: rank_sum, direction: greater, family: supervised, effect: ratio, unit: ×}
  statement: The multiplicative PFC-MD circuit learns context 1 faster
  evidence:
    table: pfc_md/contexts
    measure: updates
    where: {block: context 1, coupling: additive}
    versus: {coupling: multiplicative}
    finished: converged
fig5b_switch:
  <<: *fig5b
  statement: The multiplicative PFC-MD circuit learns context 2 faster
  evidence:
    table: pfc_md/contexts
    measure: updates
    where: {block: context 2, coupling: additive}
    versus: {coupling: multiplicative}
    finished: converged
fig5b_return:
  <<: *fig5b
  statement: The multiplicative PFC-MD circuit learns context 1′ faster
  evidence:
    table: pfc_md/contexts
    measure: updates
    where: {block: context 1′, coupling: additive}
    versus: {coupling: multiplicative}
    finished: converged

# Fig. 5d-l. The two probabilities are those of the cued task's curves, and the ends of our Go/NoGo sweep.
fig5d_uncertainty:
  <<: &fig5
    {figure: fig5, kind: comparison, test: rank_sum, direction: greater, family: rewarded, effect: ratio, unit: ×}
  statement: It learns the first rule more slowly at 80 % reward than at 90 %
  evidence:
    table: pfc_md/runs
    measure: updates
    where: {task: cued, probability: 0.8, coupling: multiplicative}
    versus: {probability: 0.9}
    finished: converged
fig5f_latency:
  <<: *fig5
  statement: It switches later at 80 % reward than at 90 %
  evidence:
    table: pfc_md/runs
    measure: latency
    where: {task: cued, probability: 0.8, coupling: multiplicative}
    versus: {probability: 0.9}
    finished: switched
fig5g_stability:
  <<: *fig5
  statement: At batch 2, P(choice) varies more under additive coupling
  effect: difference
  unit: points
  evidence:
    table: pfc_md/stability
    measure: chose_sd
    where: {coupling: additive}
    versus: {coupling: multiplicative}
fig5i_uncertainty:
  <<: *fig5
  statement: It learns Go/NoGo more slowly at 70 % reward than at 100 %
  evidence:
    table: pfc_md/runs
    measure: updates
    where: {task: go_nogo, probability: 0.7, coupling: multiplicative}
    versus: {probability: 1}
    finished: converged
fig5k_latency:
  <<: *fig5
  statement: It reverses later at 70 % reward than at 100 %
  evidence:
    table: pfc_md/runs
    measure: latency
    where: {task: go_nogo, probability: 0.7, coupling: multiplicative}
    versus: {probability: 1}
    finished: switched
fig5l_latency:
  <<: *fig5
  statement: Under certain reward, it reverses sooner than the additive circuit
  evidence:
    table: pfc_md/runs
    measure: latency
    where: {task: go_nogo, probability: 1, coupling: additive}
    versus: {coupling: multiplicative}
    finished: switched

# Fig. 5d's caption. The margin allows one network in ten.
fig5d_additive_fails:
  figure: fig5
  published: 0
  margin: 10
  unit: '%'
  statement: Share of additive circuits that learn the cued task at 80 % reward
  evidence:
    table: pfc_md/runs
    measure: learned_percent
    where: {task: cued, probability: 0.8, coupling: additive}

# Fig. 5e.
fig5e_choice:
  figure: fig5
  kind: no_difference
  margin: 5
  unit: points
  statement: P(choice) after the switch is the same at 80 % and 90 % reward
  evidence:
    table: pfc_md/runs
    measure: chose_after_switch
    where: {task: cued, probability: 0.8, coupling: multiplicative}
    versus: {probability: 0.9}

# Fig. 5j.
fig5j_humans:
  figure: fig5
  kind: no_difference
  private: true
  statement: The reversal curve matches that of people (Wang et al. 2023)

# Fig. 6. The paper shows curves and examples, so the measures and margins are ours.
# Decoding is the mean accuracy over the 200 ms after the cue.
fig6c_rise:
  <<: &fig6
    {figure: fig6, kind: comparison, test: paired_t, direction: greater, family: decoding, unit: points}
  statement: The cued place is decoded earlier from PFC than from PPC
  evidence:
    table: pulvinar/after_cue
    measure: accuracy
    where: {variant: primary, pulvinar: usual, area: pfc, test: within}
    versus: {area: ppc}
fig6d_transfer:
  <<: *fig6
  statement: PFC's decoder transfers between kinds of trial better than PPC's
  evidence:
    table: pulvinar/after_cue
    measure: accuracy
    where: {variant: primary, pulvinar: usual, area: pfc, test: across}
    versus: {area: ppc}
fig6i_ppc:
  <<: *fig6
  statement: Activating the pulvinar improves PPC's transfer
  evidence:
    table: pulvinar/after_cue
    measure: accuracy
    where: {variant: primary, pulvinar: activated, area: ppc, test: across}
    versus: {pulvinar: usual}
fig6i_pfc:
  <<: *fig6
  statement: Activating it speeds PFC's transfer
  evidence:
    table: pulvinar/after_cue
    measure: accuracy
    where: {variant: primary, pulvinar: activated, area: pfc, test: across}
    versus: {pulvinar: usual}
fig6j_pfc:
  <<: *fig6
  statement: Suppressing it lowers PFC's transfer
  direction: less
  evidence:
    table: pulvinar/after_cue
    measure: accuracy
    where: {variant: primary, pulvinar: suppressed, area: pfc, test: across}
    versus: {pulvinar: usual}
fig6f_rise:
  <<: *fig6
  statement: The cosine between PFC's planes rises after the retro-cue
  family: geometry
  unit: ''
  evidence:
    table: pulvinar/plane_cosines
    measure: cosine
    where: {coupling: multiplicative, pair: retro, period: after}
    versus: {period: before}
fig6k_retro:
  <<: *fig6
  statement: Weakening the pulvinar lowers accuracy in retro trials
  family: geometry
  direction: less
  evidence:
    table: pulvinar/sweep
    measure: accuracy
    where: {coupling: multiplicative, trial: retro, delay: 1, gain: 0.25}
    versus: {gain: 1}
fig6k_pro:
  <<: *fig6
  statement: Weakening the pulvinar lowers accuracy in pro trials
  family: geometry
  direction: less
  evidence:
    table: pulvinar/sweep
    measure: accuracy
    where: {coupling: multiplicative, trial: pro, delay: 1, gain: 0.25}
    versus: {gain: 1}
fig6l_second:
  <<: *fig6
  statement: It widens the second angle between PPC and PFC after the retro-cue
  family: geometry
  unit: degrees
  evidence:
    table: pulvinar/sweep
    measure: second
    where: {coupling: multiplicative, trial: retro, delay: 2, gain: 0.25}
    versus: {gain: 1}

# "Chance", "orthogonal", "nearly parallel" and "close to 0 degrees".
fig6d_chance:
  <<: &fig6_values
    {figure: fig6, published: 1, margin: 0.2}
  statement: PPC's decoder transfers at chance
  published: 50
  margin: 10
  unit: '%'
  evidence:
    table: pulvinar/after_cue
    measure: accuracy
    where: {variant: primary, pulvinar: usual, area: ppc, test: across}
fig6e_before:
  <<: *fig6_values
  statement: Cosine between PFC's planes before the retro-cue
  published: 0
  margin: 0.35
  evidence:
    table: pulvinar/plane_cosines
    measure: cosine
    where: {coupling: multiplicative, pair: retro, period: before}
fig6e_after:
  <<: *fig6_values
  statement: That cosine after the cue
  evidence:
    table: pulvinar/plane_cosines
    measure: cosine
    where: {coupling: multiplicative, pair: retro, period: after}
fig6g_parallel:
  <<: *fig6_values
  statement: Cosine between the attended and the other plane
  evidence:
    table: pulvinar/plane_cosines
    measure: cosine
    where: {coupling: multiplicative, pair: attention, period: after}
ed8g_parallel:
  <<: *fig6_values
  statement: Cosine between the two places in pro trials
  figure: ed8
  evidence:
    table: pulvinar/plane_cosines
    measure: cosine
    where: {coupling: multiplicative, pair: pro, period: after}
fig6h_retro_1:
  <<: *fig6_values
  statement: Smallest angle between PPC and PFC in retro trials, delay 1
  published: 0
  margin: 20
  unit: degrees
  evidence:
    table: pulvinar/sweep
    measure: first
    where: {coupling: multiplicative, trial: retro, delay: 1, gain: 1}
fig6h_retro_2:
  <<: *fig6_values
  statement: Smallest angle between PPC and PFC in retro trials, delay 2
  published: 0
  margin: 20
  unit: degrees
  evidence:
    table: pulvinar/sweep
    measure: first
    where: {coupling: multiplicative, trial: retro, delay: 2, gain: 1}
fig6h_pro_1:
  <<: *fig6_values
  statement: Smallest angle between PPC and PFC in pro trials, delay 1
  published: 0
  margin: 20
  unit: degrees
  evidence:
    table: pulvinar/sweep
    measure: first
    where: {coupling: multiplicative, trial: pro, delay: 1, gain: 1}
fig6h_pro_2:
  <<: *fig6_values
  statement: Smallest angle between PPC and PFC in pro trials, delay 2
  published: 0
  margin: 20
  unit: degrees
  evidence:
    table: pulvinar/sweep
    measure: first
    where: {coupling: multiplicative, trial: pro, delay: 2, gain: 1}

# ED 8. "2.5 to more than 10 folds" names no baseline, so both controls are tested.
ed8h_relu_vanilla:
  <<: &ed8
    {figure: ed8, kind: comparison, test: rank_sum, direction: greater, family: speed}
  statement: The gated circuit learns faster than one with no thalamus (ReLU)
  effect: ratio
  published: 2.5
  unit: ×
  evidence:
    table: pulvinar/runs
    measure: updates
    where: {variant: primary, activation: relu, coupling: vanilla}
    versus: {coupling: multiplicative}
    finished: converged
ed8h_relu_additive:
  <<: *ed8
  statement: The gated circuit learns faster than one with an additive thalamus (ReLU)
  effect: ratio
  published: 2.5
  unit: ×
  evidence:
    table: pulvinar/runs
    measure: updates
    where: {variant: primary, activation: relu, coupling: additive}
    versus: {coupling: multiplicative}
    finished: converged
ed8h_tanh_vanilla:
  <<: *ed8
  statement: The gated circuit learns faster than one with no thalamus (tanh)
  effect: ratio
  published: 2.5
  unit: ×
  evidence:
    table: pulvinar/runs
    measure: updates
    where: {variant: primary, activation: tanh, coupling: vanilla}
    versus: {coupling: multiplicative}
    finished: converged
ed8h_tanh_additive:
  <<: *ed8
  statement: The gated circuit learns faster than one with an additive thalamus (tanh)
  effect: ratio
  published: 2.5
  unit: ×
  evidence:
    table: pulvinar/runs
    measure: updates
    where: {variant: primary, activation: tanh, coupling: additive}
    versus: {coupling: multiplicative}
    finished: converged
ed8d_rise:
  <<: *ed8
  statement: The cosine rises more than it does with no thalamus
  family: geometry
  evidence:
    table: pulvinar/plane_cosines
    measure: rise
    where: {coupling: multiplicative, pair: retro, period: after}
    versus: {coupling: vanilla}
ed8e_angle:
  <<: *ed8
  statement: Retro and pro activity are less aligned in PPC than in PFC
  family: geometry
  test: paired_t
  unit: degrees
  evidence: {table: pulvinar/transfer, measure: first, where: {area: ppc}, versus: {area: pfc}}
ed8f_gate:
  <<: *ed8
  statement: The gate's strength falls after the cue
  family: geometry
  test: paired_t
  direction: less
  evidence:
    table: pulvinar/gate_periods
    measure: strength
    where: {period: after}
    versus: {period: before}

# ED 8a-c.
ed8_monkeys:
  figure: ed8
  kind: no_difference
  private: true
  statement: The gated circuit matches recordings from monkeys

# Fig. 7. "Up to 100 folds" tests direction only. The other panels are examples, so the measures are ours.
fig7b_speed:
  <<: &fig7
    {figure: fig7, kind: comparison, test: rank_sum, direction: greater, family: tuning}
  statement: Multiplicative coupling learns to navigate faster
  family: speed
  effect: ratio
  unit: ×
  evidence:
    table: navigation/convergence
    measure: updates
    where: {coupling: additive}
    versus: {coupling: multiplicative}
    finished: converged
fig7a_grid:
  <<: *fig7
  statement: EC has more grid-like cells than shuffles do
  unit: points
  evidence:
    table: navigation/tuning
    measure: percent
    where: {area: ec, measure: grid, kind: observed}
    versus: {kind: shuffled}
fig7a_place_dg:
  <<: *fig7
  statement: DG has spatially tuned cells
  unit: bits
  evidence:
    table: navigation/tuning
    measure: score
    where: {area: dg, measure: information, kind: observed}
    versus: {kind: shuffled}
fig7a_place_ca3:
  <<: *fig7
  statement: CA3 has spatially tuned cells
  unit: bits
  evidence:
    table: navigation/tuning
    measure: score
    where: {area: ca3, measure: information, kind: observed}
    versus: {kind: shuffled}
fig7a_place_ca1:
  <<: *fig7
  statement: CA1 has spatially tuned cells
  unit: bits
  evidence:
    table: navigation/tuning
    measure: score
    where: {area: ca1, measure: information, kind: observed}
    versus: {kind: shuffled}
fig7d_ec:
  <<: *fig7
  statement: EC remaps in a square
  evidence:
    table: navigation/remapping
    measure: correlation
    where: {area: ec, arena: circle}
    versus: {arena: square}
fig7d_dg:
  <<: *fig7
  statement: DG remaps in a square
  evidence:
    table: navigation/remapping
    measure: correlation
    where: {area: dg, arena: circle}
    versus: {arena: square}
fig7d_ca3:
  <<: *fig7
  statement: CA3 remaps in a square
  evidence:
    table: navigation/remapping
    measure: correlation
    where: {area: ca3, arena: circle}
    versus: {arena: square}
fig7d_ca1:
  <<: *fig7
  statement: CA1 remaps in a square
  evidence:
    table: navigation/remapping
    measure: correlation
    where: {area: ca1, arena: circle}
    versus: {arena: square}
fig7e_sequence:
  <<: *fig7
  statement: CA1 fires in sequence along a path, more than before training
  evidence:
    table: navigation/sequences
    measure: score
    where: {coupling: multiplicative, network: trained, state: running}
    versus: {network: untrained}
fig7f_shuffled:
  <<: *fig7
  statement: CA1 replays sequences more than a network with shuffled weights does
  family: replay
  evidence:
    table: navigation/sequences
    measure: score
    where: {coupling: multiplicative, network: trained, tau_ms: 25}
    versus: {network: shuffled}
fig7f_untrained:
  <<: *fig7
  statement: CA1 replays sequences more than an untrained network does
  family: replay
  evidence:
    table: navigation/sequences
    measure: score
    where: {coupling: multiplicative, network: trained, tau_ms: 25}
    versus: {network: untrained}
fig7f_additive:
  <<: *fig7
  statement: CA1 replays sequences more than an additive network does
  family: replay
  evidence:
    table: navigation/sequences
    measure: score
    where: {coupling: multiplicative, network: trained, tau_ms: 25}
    versus: {coupling: additive}
fig7g_faster:
  <<: *fig7
  statement: Replay is faster at τ = 20 ms than at 25 ms
  family: replay
  test: paired_t
  unit: m/s
  evidence:
    table: navigation/sequences
    measure: speed
    where: {coupling: multiplicative, network: trained, tau_ms: 20}
    versus: {tau_ms: 25}
ed9b_stability:
  <<: *fig7
  statement: Perturbed inputs raise CA1's decoding error more than CA3's
  figure: ed9
  test: paired_t
  unit: cm
  evidence:
    table: navigation/stability
    measure: change_cm
    where: {area: ca1}
    versus: {area: ca3}

# A speed's margin is half its published SD. The published share is 8-16 %.
fig7g_speed_25:
  <<: &fig7_values
    {figure: fig7, margin: 0.065, unit: m/s}
  statement: Speed of replay at τ = 25 ms
  published: 0.21
  evidence:
    table: navigation/sequences
    measure: speed
    where: {coupling: multiplicative, network: trained, tau_ms: 25}
fig7g_speed_20:
  <<: *fig7_values
  statement: Speed of replay at τ = 20 ms
  published: 0.31
  evidence:
    table: navigation/sequences
    measure: speed
    where: {coupling: multiplicative, network: trained, tau_ms: 20}
fig7f_active:
  <<: *fig7_values
  statement: Share of CA1 that is active in replay
  published: 12
  margin: 4
  unit: '%'
  evidence:
    table: navigation/sequences
    measure: active_percent
    where: {coupling: multiplicative, network: trained, tau_ms: 25}
ed9d_lead:
  <<: *fig7_values
  statement: CA3's lead over CA1 in replay
  figure: ed9
  published: 1
  margin: 0.5
  unit: steps
  evidence:
    table: navigation/sequences
    measure: ca3_lead
    where: {coupling: multiplicative, network: trained, tau_ms: 25}

# exp023. The original has one seed, and the largest peak can be a harmonic, so these use medians.
exp023_peak:
  figure: exp023
  statement: Spectral peak with the loop on
  published: 55.85
  unit: Hz
  margin: 8
  summary: median
  evidence: {table: exp023/runs, measure: peak_hz, where: {loop: "on"}}
exp023_e_rate_on:
  figure: exp023
  statement: E rate with the loop on
  published: 8.43
  unit: Hz
  margin_percent: 8
  summary: median
  evidence: {table: exp023/runs, measure: e_rate_hz, where: {loop: "on"}}
exp023_i_rate_on:
  figure: exp023
  statement: I rate with the loop on
  published: 75.10
  unit: Hz
  margin_percent: 15
  summary: median
  evidence: {table: exp023/runs, measure: i_rate_hz, where: {loop: "on"}}
exp023_e_rate_off:
  figure: exp023
  statement: E rate with the loop off
  published: 23.86
  unit: Hz
  margin_percent: 8
  summary: median
  evidence: {table: exp023/runs, measure: e_rate_hz, where: {loop: "off"}}

# exp038
exp038_e_rate_off:
  figure: ping_sweep
  statement: E rate at s = 0
  published: 85.88
  unit: Hz
  margin_percent: 8
  evidence: {table: ping/sweep, measure: e_rate_hz, where: {loop_strength: 0}}
exp038_e_rate_on:
  figure: ping_sweep
  statement: E rate at s = 1
  published: 7.22
  unit: Hz
  margin_percent: 8
  evidence: {table: ping/sweep, measure: e_rate_hz, where: {loop_strength: 1}}
exp038_i_rate_on:
  figure: ping_sweep
  statement: I rate at s = 1
  published: 40.00
  unit: Hz
  margin_percent: 8
  evidence: {table: ping/sweep, measure: i_rate_hz, where: {loop_strength: 1}}
exp038_accuracy_off:
  figure: ping_sweep
  statement: Accuracy at s = 0
  published: 90.43
  unit: "%"
  margin: 2
  evidence: {table: ping/sweep, measure: accuracy, where: {loop_strength: 0}}
exp038_accuracy_lost:
  figure: ping_sweep
  statement: Accuracy lost by s = 1
  published: 47.27
  unit: points
  margin: 7
  evidence:
    {table: ping/sweep, measure: accuracy, where: {loop_strength: 0}, versus: {loop_strength: 1}}
exp038_grouping:  # shown there by rasters alone; the measure is ours
  figure: ping_rasters
  statement: E spikes are more grouped at s = 1 than at s = 0.2
  kind: comparison
  test: paired_t
  direction: greater
  evidence:
    {table: ping/grouping, measure: grouping, where: {loop_strength: 1}, versus: {loop_strength: 0.2}}

# exp022, after the last epoch. The margins are those of exp038's accuracy and rates.
exp022_coba_accuracy:
  figure: exp022
  statement: COBA accuracy
  published: 90.90
  unit: "%"
  margin: 2
  evidence: {table: ping/final, measure: accuracy, where: {network: coba}}
exp022_coba_e_rate:
  figure: exp022
  statement: COBA E rate
  published: 88.17
  unit: Hz
  margin_percent: 8
  evidence: {table: ping/final, measure: e_rate_hz, where: {network: coba}}
exp022_ping_accuracy:
  figure: exp022
  statement: PING accuracy
  published: 89.77
  unit: "%"
  margin: 2
  evidence: {table: ping/final, measure: accuracy, where: {network: ping}}
exp022_ping_e_rate:
  figure: exp022
  statement: PING E rate
  published: 16.61
  unit: Hz
  margin_percent: 8
  evidence: {table: ping/final, measure: e_rate_hz, where: {network: ping}}
exp022_ping_i_rate:
  figure: exp022
  statement: PING I rate
  published: 108.3
  unit: Hz
  margin_percent: 8
  evidence: {table: ping/final, measure: i_rate_hz, where: {network: ping}}

# exp022's other families. Accuracies and rates have the same margins, and a spectral peak that of
# exp023 in proportion. The measure of rhythm contrast is ours, so its margin is wide.
exp022_full_coba_accuracy:
  figure: exp022_full_data
  statement: COBA validation accuracy on all of MNIST
  published: 95.3
  unit: "%"
  margin: 2
  evidence: {table: exp022/full_data, measure: validation_accuracy, where: {network: coba}}
exp022_full_ping_accuracy:
  figure: exp022_full_data
  statement: PING validation accuracy on all of MNIST
  published: 91.4
  unit: "%"
  margin: 2
  evidence: {table: exp022/full_data, measure: validation_accuracy, where: {network: ping}}
exp022_ceiling_10_coba_accuracy:
  figure: exp022_ceiling
  statement: COBA accuracy under a 10 Hz ceiling
  published: 83.5
  unit: "%"
  margin: 2
  evidence: {table: exp022/ceiling, measure: accuracy, where: {network: coba, condition: 10 Hz}}
exp022_ceiling_10_coba_e_rate:
  figure: exp022_ceiling
  statement: COBA E rate under a 10 Hz ceiling
  published: 8.97
  unit: Hz
  margin_percent: 8
  evidence: {table: exp022/ceiling, measure: e_rate_hz, where: {network: coba, condition: 10 Hz}}
exp022_ceiling_10_ping_accuracy:
  figure: exp022_ceiling
  statement: PING accuracy under a 10 Hz ceiling
  published: 88.6
  unit: "%"
  margin: 2
  evidence: {table: exp022/ceiling, measure: accuracy, where: {network: ping, condition: 10 Hz}}
exp022_ceiling_10_ping_e_rate:
  figure: exp022_ceiling
  statement: PING E rate under a 10 Hz ceiling
  published: 9.08
  unit: Hz
  margin_percent: 8
  evidence: {table: exp022/ceiling, measure: e_rate_hz, where: {network: ping, condition: 10 Hz}}
exp022_ceiling_1_coba_accuracy:
  figure: exp022_ceiling
  statement: COBA accuracy under a 1 Hz ceiling
  published: 63.0
  unit: "%"
  margin: 2
  evidence: {table: exp022/ceiling, measure: accuracy, where: {network: coba, condition: 1 Hz}}
exp022_ceiling_1_coba_e_rate:
  figure: exp022_ceiling
  statement: COBA E rate under a 1 Hz ceiling
  published: 2.1
  unit: Hz
  margin_percent: 8
  evidence: {table: exp022/ceiling, measure: e_rate_hz, where: {network: coba, condition: 1 Hz}}
exp022_ceiling_1_ping_accuracy:
  figure: exp022_ceiling
  statement: PING accuracy under a 1 Hz ceiling
  published: 81.3
  unit: "%"
  margin: 2
  evidence: {table: exp022/ceiling, measure: accuracy, where: {network: ping, condition: 1 Hz}}
exp022_ceiling_1_ping_e_rate:
  figure: exp022_ceiling
  statement: PING E rate under a 1 Hz ceiling
  published: 4.7
  unit: Hz
  margin_percent: 8
  evidence: {table: exp022/ceiling, measure: e_rate_hz, where: {network: ping, condition: 1 Hz}}
exp022_fast_gaba_peak:
  figure: exp022_gaba
  statement: Spectral peak with 4.5 ms inhibition
  published: 67.5
  unit: Hz
  margin_percent: 15
  evidence: {table: exp022/gaba, measure: peak_hz, where: {condition: 4.5 ms}}
exp022_fast_gaba_e_rate:
  figure: exp022_gaba
  statement: E rate with 4.5 ms inhibition
  published: 18.3
  unit: Hz
  margin_percent: 8
  evidence: {table: exp022/gaba, measure: e_rate_hz, where: {condition: 4.5 ms}}
exp022_fast_gaba_accuracy:
  figure: exp022_gaba
  statement: Accuracy with 4.5 ms inhibition
  published: 91.2
  unit: "%"
  margin: 2
  evidence: {table: exp022/gaba, measure: accuracy, where: {condition: 4.5 ms}}
exp022_slow_gaba_peak:
  figure: exp022_gaba
  statement: Spectral peak with 27 ms inhibition
  published: 11.7
  unit: Hz
  margin_percent: 15
  evidence: {table: exp022/gaba, measure: peak_hz, where: {condition: 27 ms}}
exp022_slow_gaba_e_rate:
  figure: exp022_gaba
  statement: E rate with 27 ms inhibition
  published: 2.8
  unit: Hz
  margin_percent: 8
  evidence: {table: exp022/gaba, measure: e_rate_hz, where: {condition: 27 ms}}
exp022_slow_gaba_accuracy:
  figure: exp022_gaba
  statement: Accuracy with 27 ms inhibition
  published: 81.9
  unit: "%"
  margin: 2
  evidence: {table: exp022/gaba, measure: accuracy, where: {condition: 27 ms}}
exp022_default_gaba_peak:
  figure: exp022_gaba
  statement: Median spectral peak with 6 ms inhibition
  published: 59.14
  unit: Hz
  margin_percent: 15
  summary: median
  evidence: {table: exp022/gaba, measure: peak_hz, where: {condition: 6 ms}}
exp022_rate_peak_slope:
  figure: exp022_gaba
  statement: Slope of E rate against spectral peak
  published: 0.285
  margin_percent: 15
  evidence: {table: exp022/gaba_fit, measure: slope}
exp022_rate_peak_intercept:
  figure: exp022_gaba
  statement: Intercept of E rate against spectral peak
  published: -0.7
  unit: Hz
  margin: 1.5
  evidence: {table: exp022/gaba_fit, measure: intercept_hz}
exp022_rate_peak_fit:
  figure: exp022_gaba
  statement: R² of E rate against spectral peak
  published: 0.997
  margin: 0.02
  evidence: {table: exp022/gaba_fit, measure: r_squared}
exp022_step_least_accuracy:
  figure: exp022_step
  statement: Least accuracy over time steps
  published: 88.37
  unit: "%"
  margin: 2
  evidence: {table: exp022/step_extremes, measure: accuracy, where: {extreme: least}}
exp022_step_most_accuracy:
  figure: exp022_step
  statement: Greatest accuracy over time steps
  published: 89.63
  unit: "%"
  margin: 2
  evidence: {table: exp022/step_extremes, measure: accuracy, where: {extreme: most}}
exp022_fine_step_e_rate:
  figure: exp022_step
  statement: E rate at a 0.05 ms step
  published: 14.27
  unit: Hz
  margin_percent: 8
  evidence: {table: exp022/step, measure: e_rate_hz, where: {condition: 0.05 ms}}
exp022_coarse_step_e_rate:
  figure: exp022_step
  statement: E rate at a 0.6 ms step
  published: 17.02
  unit: Hz
  margin_percent: 8
  evidence: {table: exp022/step, measure: e_rate_hz, where: {condition: 0.6 ms}}
exp022_contrast_frozen:
  figure: exp022_trainable_loop
  statement: Rhythm contrast with a frozen loop
  published: 0.999
  margin: 0.15
  evidence: {table: exp022/trainable_loop, measure: contrast, where: {condition: frozen}}
exp022_contrast_from_1:
  figure: exp022_trainable_loop
  statement: Rhythm contrast of a loop trained from s = 1
  published: 0.094
  margin: 0.15
  evidence: {table: exp022/trainable_loop, measure: contrast, where: {condition: from 1}}
exp022_contrast_from_tenth:
  figure: exp022_trainable_loop
  statement: Rhythm contrast of a loop trained from s = 0.1
  published: 0.095
  margin: 0.15
  evidence: {table: exp022/trainable_loop, measure: contrast, where: {condition: from 0.1}}
exp022_contrast_from_0:
  figure: exp022_trainable_loop
  statement: Rhythm contrast of a loop trained from s = 0
  published: 0.018
  margin: 0.15
  evidence: {table: exp022/trainable_loop, measure: contrast, where: {condition: from 0}}
