# Zhang et al. 2025, Fig. 4 and ED 7, and the authors' public logs.

- figure: fig4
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
      each:
        key, rule, batch, title: &rules
          - [bptt1, bptt, 1, BPTT at batch 1]
          - [bptt50, bptt, 50, BPTT at batch 50]
          - [bptt100, bptt, 100, BPTT at batch 100]
          - [stdp, stdp, 1, STDP]
        size: &sizes [30, 50, 100]
      statement: Coupling speeds the line task under $title, $size cells
      published: 10  # "10-50 %" is tested at its lower end
      unit: "%"
      family: speed
      evidence: {where: {coupling: uncoupled}, versus: {coupling: *coupled}, finished: converged}
    # The speed-up at 100 cells less that at 30.
    - name: fig4b_size_$key
      each: {"key, rule, batch, title": *rules, size: [30]}
      statement: The speed-up grows with size under $title
      family: size
      smallest_effect: sd  # these points are not an accuracy
      evidence: {versus: {size: 100}}
    # The paper names no batch size for d, so we take the middle one.
    - &accuracy
      name: fig4${panel}_accuracy_$size
      each:
        panel, rule, batch, title: [[c, stdp, 1, STDP], [d, bptt, 50, BPTT at batch 50]]
        size: *sizes
      statement: Coupling raises line accuracy under $title, $size cells
      family: accuracy
      evidence: {measure: accuracy_at_convergence, versus: {coupling: uncoupled}}
    # "Low variance", as the distance of a run's accuracy from its arm's median.
    - name: fig4d_spread_$size
      each: {rule: [bptt], batch: [50], size: *sizes}
      statement: Coupled accuracy varies less under BPTT at batch $batch, $size cells
      direction: less
      family: spread
      smallest_effect: sd  # these points are not an accuracy
      evidence: {measure: deviation, versus: {coupling: uncoupled}}
    - <<: *accuracy
      name: ed7_accuracy_bptt${batch}_$size
      each: {rule: [bptt], batch: [1, 100], size: *sizes}
      figure: ed7
      statement: Coupling raises line accuracy under BPTT at batch $batch, $size cells
    - name: ed7_large_uncoupled
      each: {rule: [bptt], batch: [1], size: [100]}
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
  evidence: {table: spiking/mnist, where: {rule: $rule, size: 200}}
  claims:
    - &gain
      name: fig4${panel}_accuracy
      each: &stdp {"panel, rule, title, gain, ratio": [[f, stdp, STDP, 1.7, 1.13]]}
      statement: Coupling raises MNIST accuracy under $title
      published: $gain
      unit: points
      evidence: {measure: accuracy_at_convergence, where: {coupled: true}, versus: {coupled: false}}
    - &speed
      name: fig4${panel}_speed
      each: *stdp
      statement: Coupling speeds MNIST convergence under $title
      effect: ratio
      published: $ratio
      unit: ×
      evidence:
        measure: convergence_epoch
        where: {coupled: false}
        versus: {coupled: true}
        finished: converged
    - <<: *gain
      each: &bptt {"panel, rule, title, gain, ratio": [[g, bptt, BPTT, 6.3, 2.05]]}
    - <<: *speed
      each: *bptt

# Mean accuracy at convergence in the authors' logs.
- figure: fig4
  published: $published
  unit: "%"
  margin: 2
  evidence: {table: spiking/line, measure: accuracy_at_convergence}
  claims:
    - name: logs_line_bptt${batch}_${size}_$arm
      each:
        batch, size, arm, coupling, published:
          - [1, 30, uncoupled, uncoupled, 98.7]
          - [1, 30, coupled, *coupled, 99.8]
          - [50, 30, uncoupled, uncoupled, 98.8]
          - [50, 30, coupled, *coupled, 99.7]
          - [100, 30, uncoupled, uncoupled, 98.8]
          - [100, 30, coupled, *coupled, 99.7]
          - [1, 100, uncoupled, uncoupled, 93.3]
          - [1, 100, coupled, *coupled, 99.8]
          - [50, 100, uncoupled, uncoupled, 98.7]
          - [50, 100, coupled, *coupled, 99.5]
          - [100, 100, uncoupled, uncoupled, 98.8]
          - [100, 100, coupled, *coupled, 99.5]
      statement: Line accuracy under BPTT at batch $batch, $size cells, $arm
      evidence: {where: {rule: bptt, batch_size: $batch, size: $size, coupling: $coupling}}
    - name: logs_line_stdp_${size}_$arm
      each:
        size, arm, coupling, published:
          - [30, uncoupled, uncoupled, 83.1]
          - [30, coupled, *coupled, 85.8]
          - [100, uncoupled, uncoupled, 93.0]
          - [100, coupled, *coupled, 94.0]
      statement: Line accuracy under STDP, $size cells, $arm
      evidence: {where: {rule: stdp, batch_size: 1, size: $size, coupling: $coupling}}
    - name: logs_mnist_${rule}_$arm
      each:
        rule, title, arm, coupled, published, margin:
          - [bptt, BPTT, uncoupled, false, 89.7, 2]
          - [bptt, BPTT, coupled, true, 96.0, 2]
          - [stdp, STDP, uncoupled, false, 87.6, 3]
          - [stdp, STDP, coupled, true, 89.3, 3]
      statement: MNIST accuracy under $title, $arm
      margin: $margin
      size_needs_protocol: true
      evidence: {table: spiking/mnist, where: {rule: $rule, size: 200, coupled: $coupled}}
