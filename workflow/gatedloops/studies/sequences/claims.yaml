# Zhang et al. 2025, Fig. 1f-i and ED 3. The paper shows curves and gives no tests, so the measures
# are ours. Each data set is a family of its own.

- figure: fig1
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
      evidence: {measure: plateau}
    - &overfit
      name: fig1${panel}_overfit
      each: *trec
      statement: The vanilla RNN loses more accuracy to overfitting on $title
      evidence: {measure: decline, where: {coupling: vanilla}, versus: {coupling: self_gated}}
    - <<: *accuracy
      each: &cifar10 {"panel, dataset, title": [[i, cifar10, CIFAR-10]]}
    - <<: *overfit
      each: *cifar10

- figure: fig1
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
      evidence: {table: sequences/gradients, measure: peak_update}
    - name: ed3a_decay
      each: *imdb
      statement: Its recurrent gradient decays further
      unit: points
      smallest_effect: sd  # these points are not an accuracy
      evidence: {table: sequences/gradients, measure: late_percent}
    - name: ed3${panel}_loss
      each:
        panel, dataset, title: [[b, trec, TREC-6], [c, cifar10, CIFAR-10]]
      statement: Its training loss is lower on $title
      unit: nats
      evidence: {measure: mean_loss}
