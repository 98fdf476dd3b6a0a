# Zhang et al. 2025, Fig. 4 and ED 7, and the authors' public logs.

- positive_controls:
    - name: spiking_line_${key}_${size}_learns
      each:
        key, rule, batch, title: &rules
          - [bptt1, bptt, 1, BPTT at batch 1]
          - [bptt50, bptt, 50, BPTT at batch 50]
          - [bptt100, bptt, 100, BPTT at batch 100]
          - [stdp, stdp, 1, STDP]
        size: &sizes [30, 50, 100]
      shows: Networks of $size cells classify lines under $title, half way from chance or better
      evidence:
        table: spiking/line
        measure: accuracy_at_convergence
        where: {rule: $rule, batch_size: $batch, size: $size}
      summary: median
      at_least: 75
    - name: spiking_line_${key}_${size}_has_room
      each: {"key, rule, batch, title": *rules, size: *sizes}
      shows: Under $title, $size uncoupled cells would converge 10 % sooner if steady from the start
      evidence:
        table: spiking/line
        measure: room_percent
        where: {rule: $rule, batch_size: $batch, size: $size, coupling: uncoupled}
      at_least: 10
    - name: spiking_mnist_${rule}_${arm}_learns
      each:
        rule, title: [[stdp, STDP], [bptt, BPTT]]
        arm, coupled: [[uncoupled, false], [coupled, true]]
      shows: The $arm network classifies digits under $title
      evidence:
        table: spiking/mnist
        measure: accuracy_at_convergence
        where: {rule: $rule, size: 200, coupled: $coupled}
      summary: median
      at_least: 80
    - name: spiking_mnist_${rule}_has_room
      each:
        rule, title, saving: [[stdp, STDP, 11.5], [bptt, BPTT, 51.2]]  # the published ratios
      shows: Under $title, an uncoupled network steady from the start would gain the published time
      evidence:
        table: spiking/mnist
        measure: room_percent
        where: {rule: $rule, size: 200, coupled: false}
      summary: median
      at_least: $saving

- figure: fig4
  <<: &by_their_code
    fidelity: gaps filled
    fidelity_note: >-
      Constants follow the authors' code, which made the figure, where it differs from their text.
      M starts at zero for each image, and each seed draws its own lines.
  controls: ["spiking_line_${key}_${size}_learns"]
  kind: comparison
  test: signed_rank
  direction: greater
  unit: points
  evidence:
    table: spiking/line
    measure: relative_epochs
    where: {rule: $rule, batch_size: $batch, size: $size, coupling: &coupled "λ 0.5, η 0.5"}
  claims:
    # The speed-up is 100 (uncoupled - coupled) / uncoupled epochs, as in the authors' plot.
    - name: fig4b_speed_${key}_$size
      each: {"key, rule, batch, title": *rules, size: *sizes}
      statement: Coupling speeds the line task under $title, $size cells
      published: 10  # "10-50 %" is tested at its lower end
      unit: "%"
      family: speed
      controls: ["spiking_line_${key}_${size}_learns", "spiking_line_${key}_${size}_has_room"]
      evidence: {where: {coupling: uncoupled}, versus: {coupling: *coupled}, finished: converged}
    # The speed-up at 100 cells less that at 30.
    - name: fig4b_size_$key
      each: {"key, rule, batch, title": *rules, size: [30]}
      statement: The speed-up grows with size under $title
      family: size
      smallest_effect: sd  # these points are not an accuracy
      controls:
        - spiking_line_${key}_30_learns
        - spiking_line_${key}_100_learns
        - spiking_line_${key}_100_has_room
      evidence: {versus: {size: 100}}
    # The paper names no batch size for d, so we take the middle one. A gain's size is that in the
    # logs, some of which are below a point. We lack it at 50 cells, and take the lesser neighbour.
    - &accuracy
      name: fig4${panel}_accuracy_$size
      each:
        panel, key, rule, batch, title, size, gain, least:
          - [c, stdp, stdp, 1, STDP, 30, 2.7, null]
          - [c, stdp, stdp, 1, STDP, 50, null, 1.0]
          - [c, stdp, stdp, 1, STDP, 100, 1.0, null]
          - [d, bptt50, bptt, 50, BPTT at batch 50, 30, 0.9, null]
          - [d, bptt50, bptt, 50, BPTT at batch 50, 50, null, 0.8]
          - [d, bptt50, bptt, 50, BPTT at batch 50, 100, 0.8, null]
      statement: Coupling raises line accuracy under $title, $size cells
      published: $gain
      smallest_effect: $least
      family: accuracy
      evidence: {measure: accuracy_at_convergence, versus: {coupling: uncoupled}}
    # "Low variance", as the distance of a run's accuracy from its arm's median.
    - name: fig4d_spread_$size
      each: {key: [bptt50], rule: [bptt], batch: [50], size: *sizes}
      statement: Coupled accuracy varies less under BPTT at batch $batch, $size cells
      direction: less
      family: spread
      smallest_effect: sd  # these points are not an accuracy
      evidence: {measure: deviation, versus: {coupling: uncoupled}}
    - <<: *accuracy
      name: ed7_accuracy_bptt${batch}_$size
      each:
        rule: [bptt]
        key, batch, size, gain, least:
          - [bptt1, 1, 30, 1.1, null]
          - [bptt1, 1, 50, null, 1.1]
          - [bptt1, 1, 100, 6.5, null]
          - [bptt100, 100, 30, 0.9, null]
          - [bptt100, 100, 50, null, 0.7]
          - [bptt100, 100, 100, 0.7, null]
      figure: ed7
      statement: Coupling raises line accuracy under BPTT at batch $batch, $size cells
    - name: ed7_large_uncoupled
      each: {key: [bptt1], rule: [bptt], batch: [1], size: [100]}
      figure: ed7
      statement: A larger uncoupled network can be less accurate (BPTT at batch 1)
      direction: less
      family: size
      evidence: {measure: accuracy_at_convergence, where: {coupling: uncoupled}, versus: {size: 30}}

# The sizes are those in the authors' logs.
- figure: fig4
  kind: comparison
  test: signed_rank
  direction: greater
  family: mnist
  size_needs_protocol: true
  controls: ["spiking_mnist_${rule}_uncoupled_learns", "spiking_mnist_${rule}_coupled_learns"]
  evidence: {table: spiking/mnist, where: {rule: $rule, size: 200}}
  claims:
    - &gain
      <<: &by_a_larger_trace
        fidelity: departed
        fidelity_note: >-
          A spike adds more to its presynaptic trace than the stated 0.001, under which the first
          epoch scores half of what the authors' logs show. We fitted the amount to that epoch.
        search: mnist_stdp_trace
      name: fig4${panel}_accuracy
      each: &stdp {"panel, rule, title, gain, ratio": [[f, stdp, STDP, 1.7, 1.13]]}
      statement: Coupling raises MNIST accuracy under $title
      published: $gain
      unit: points
      evidence: {measure: accuracy_at_convergence, where: {coupled: true}, versus: {coupled: false}}
    - &speed
      <<: *by_a_larger_trace
      name: fig4${panel}_speed
      each: *stdp
      statement: Coupling speeds MNIST convergence under $title
      effect: ratio
      published: $ratio
      unit: ×
      controls:
        - spiking_mnist_${rule}_uncoupled_learns
        - spiking_mnist_${rule}_coupled_learns
        - spiking_mnist_${rule}_has_room
      evidence:
        measure: convergence_epoch
        where: {coupled: false}
        versus: {coupled: true}
        finished: converged
    - <<:
        - &digits_by_their_code
          fidelity: gaps filled
          fidelity_note: >-
            As in the authors' code, which made the figure, an image lasts 20 steps and there is no
            inhibitory layer. Their text gives 200 steps, or 50, and such a layer.
          search: null
        - *gain
      each: &bptt {"panel, rule, title, gain, ratio": [[g, bptt, BPTT, 6.3, 2.05]]}
    - <<: [*digits_by_their_code, *speed]
      each: *bptt

# Mean accuracy at convergence in the authors' logs. All their seeds share 300 test lines, so a
# margin there is the 95 % binomial error of 300 images at that accuracy, and at most 2 points.
- figure: fig4
  <<: *by_their_code
  published: $published
  unit: "%"
  margin: $margin
  evidence: {table: spiking/line, measure: accuracy_at_convergence}
  claims:
    - name: logs_line_bptt${batch}_${size}_$arm
      each:
        batch, size, arm, coupling, published, margin:
          - [1, 30, uncoupled, uncoupled, 98.7, 1.3]
          - [1, 30, coupled, *coupled, 99.8, 0.5]
          - [50, 30, uncoupled, uncoupled, 98.8, 1.2]
          - [50, 30, coupled, *coupled, 99.7, 0.6]
          - [100, 30, uncoupled, uncoupled, 98.8, 1.2]
          - [100, 30, coupled, *coupled, 99.7, 0.6]
          - [1, 100, uncoupled, uncoupled, 93.3, 2]
          - [1, 100, coupled, *coupled, 99.8, 0.5]
          - [50, 100, uncoupled, uncoupled, 98.7, 1.3]
          - [50, 100, coupled, *coupled, 99.5, 0.8]
          - [100, 100, uncoupled, uncoupled, 98.8, 1.2]
          - [100, 100, coupled, *coupled, 99.5, 0.8]
      statement: Line accuracy under BPTT at batch $batch, $size cells, $arm
      controls: ["spiking_line_bptt${batch}_${size}_learns"]
      evidence: {where: {rule: bptt, batch_size: $batch, size: $size, coupling: $coupling}}
    - name: logs_line_stdp_${size}_$arm
      each:
        size, arm, coupling, published, margin:
          - [30, uncoupled, uncoupled, 83.1, 2]
          - [30, coupled, *coupled, 85.8, 2]
          - [100, uncoupled, uncoupled, 93.0, 2]
          - [100, coupled, *coupled, 94.0, 2]
      statement: Line accuracy under STDP, $size cells, $arm
      controls: ["spiking_line_stdp_${size}_learns"]
      evidence: {where: {rule: stdp, batch_size: 1, size: $size, coupling: $coupling}}
    - &digits
      <<: *digits_by_their_code
      name: logs_mnist_${rule}_$arm
      statement: MNIST accuracy under $title, $arm
      size_needs_protocol: true
      controls: ["spiking_mnist_${rule}_${arm}_learns"]
      evidence: {table: spiking/mnist, where: {rule: $rule, size: 200, coupled: $coupled}}
      each:
        rule, title, margin: [[bptt, BPTT, 2]]
        arm, coupled, published: [[uncoupled, false, 89.7], [coupled, true, 96.0]]
    - <<: [*by_a_larger_trace, *digits]
      each:
        rule, title, margin: [[stdp, STDP, 3]]
        arm, coupled, published: [[uncoupled, false, 87.6], [coupled, true, 89.3]]
