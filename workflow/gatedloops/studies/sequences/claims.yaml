# Zhang et al. 2025, Fig. 1f-i and ED 3. The paper shows curves and gives no tests, so the measures
# are ours. Each data set is a family of its own.

- positive_controls:
    - name: sequences_${dataset}_${arm}_learns
      each:
        dataset, title, level: [[imdb, IMDb, 70], [trec, TREC-6, 80], [cifar10, CIFAR-10, 50]]
        arm, network: &arms [[vanilla, vanilla], [self_gated, self-gated]]
      shows: The $network RNN classifies $title
      evidence: {table: sequences/runs, measure: plateau, where: {dataset: $dataset, coupling: $arm}}
      summary: median
      at_least: $level
    - name: sequences_${dataset}_${arm}_levels_off
      each:
        dataset, title: &datasets [[imdb, IMDb], [trec, TREC-6], [cifar10, CIFAR-10]]
        arm, network: *arms
      shows: On $title, the $network RNN gains little accuracy in the last quarter of training
      evidence: {table: sequences/runs, measure: late_gain, where: {dataset: $dataset, coupling: $arm}}
      at_most: 1
    - name: sequences_${dataset}_speed_is_found
      each: {"dataset, title": *datasets}
      shows: On $title, a loss made to fall twice as fast has a lower mean in every seed
      evidence:
        table: sequences/planted
        measure: mean_loss
        where: {dataset: $dataset, coupling: vanilla}
        versus: {coupling: planted}
      summary: min
      at_least: 0.01
    - name: sequences_${dataset}_fall_is_found
      each: {"dataset, title": [[trec, TREC-6], [cifar10, CIFAR-10]]}
      shows: On $title, at least half of a planted fall of 2 points is measured
      evidence:
        table: sequences/planted
        measure: decline
        where: {dataset: $dataset, coupling: planted}
        versus: {coupling: vanilla}
      at_least: 1
    - name: sequences_${effect}_is_found
      each:
        effect, measure, result:
          - [rise, peak_update, peaks earlier]
          - [decay, late_percent, ends lower]
      shows: A gradient made to run twice as fast and to fade $result
      evidence:
        table: sequences/planted_gradients
        measure: $measure
        where: {coupling: vanilla}
        versus: {coupling: planted}
      summary: median
      at_least: 1

- figure: fig1
  <<: &fidelity
    fidelity: gaps filled
    fidelity_note: >-
      The paper gives this network no size, activation (ours is a rectified tanh), gate constants,
      loss, learning rate or measure. The penalty is its RNN-FNN's, and the word vectors a sample.
  controls: &speed
    - sequences_${dataset}_vanilla_learns
    - sequences_${dataset}_self_gated_learns
    - sequences_${dataset}_speed_is_found
  kind: comparison
  test: rank_sum
  direction: greater
  unit: points
  family: $dataset
  evidence: &gated
    table: sequences/runs
    where: {dataset: $dataset, coupling: self_gated}
    versus: {coupling: vanilla}
  claims:
    - name: fig1f_loss
      each: &imdb {dataset: [imdb]}
      statement: The self-gated RNN lowers its IMDb loss sooner
      direction: less
      unit: nats
      evidence: {measure: mean_loss}
    - &accuracy
      name: fig1${panel}_accuracy
      each: &trec {"panel, dataset, title": [[h, trec, TREC-6]]}
      statement: It is more accurate on $title
      controls:
        - sequences_${dataset}_vanilla_learns
        - sequences_${dataset}_self_gated_learns
        - sequences_${dataset}_vanilla_levels_off
        - sequences_${dataset}_self_gated_levels_off
      evidence: {measure: plateau}
    - &overfit
      name: fig1${panel}_overfit
      each: *trec
      statement: The vanilla RNN loses more accuracy to overfitting on $title
      controls:
        - sequences_${dataset}_vanilla_learns
        - sequences_${dataset}_self_gated_learns
        - sequences_${dataset}_vanilla_levels_off
        - sequences_${dataset}_fall_is_found
      evidence: {measure: decline, where: {coupling: vanilla}, versus: {coupling: self_gated}}
    - <<: *accuracy
      each: &cifar10 {"panel, dataset, title": [[i, cifar10, CIFAR-10]]}
    - <<: *overfit
      each: *cifar10

- figure: fig1
  <<: *fidelity
  controls: [sequences_imdb_self_gated_learns, sequences_imdb_self_gated_levels_off]
  claims:
    - name: fig1g_plateau
      statement: The self-gated RNN's plateau on IMDb
      published: 87.5  # "about 87.5 %"
      margin: 1.5
      unit: "%"
      size_needs_protocol: true
      evidence:
        table: sequences/runs
        measure: plateau
        where: {dataset: imdb, coupling: self_gated}

- figure: ed3
  <<: *fidelity
  controls: *speed
  kind: comparison
  test: rank_sum
  direction: less
  family: $dataset
  evidence: *gated
  claims:
    - name: ed3a_rise
      each: *imdb
      statement: Its recurrent gradient peaks earlier
      unit: updates
      controls: [sequences_imdb_vanilla_learns, sequences_imdb_self_gated_learns, sequences_rise_is_found]
      evidence: {table: sequences/gradients, measure: peak_update}
    - name: ed3a_decay
      each: *imdb
      statement: Its recurrent gradient decays further
      unit: points
      smallest_effect: sd  # these points are not an accuracy
      controls:
        - sequences_imdb_vanilla_learns
        - sequences_imdb_self_gated_learns
        - sequences_imdb_self_gated_levels_off
        - sequences_decay_is_found
      evidence: {table: sequences/gradients, measure: late_percent}
    - name: ed3${panel}_loss
      each:
        panel, dataset, title: [[b, trec, TREC-6], [c, cifar10, CIFAR-10]]
      statement: Its training loss is lower on $title
      unit: nats
      evidence: {measure: mean_loss}
