# Zhang et al. 2025, Fig. 3. "5-8 folds" is tested at its lower end. "40 % faster" and "75 %
# improvement" are read as the smaller ratios that they allow.

- figure: fig3
  kind: comparison
  test: rank_sum
  direction: greater
  effect: ratio
  unit: ×
  family: control
  evidence:
    measure: updates
    where: {coupling: additive}
    versus: {coupling: multiplicative}
    finished: converged
  claims:
    - name: fig3b_$task
      each:
        task, title:
          - [go_nogo, Go/NoGo]
          - [dm_fixed, DM fixed]
          - [dm_rt, DM RT]
          - [multisensory, Multisensory]
          - [mante, Mante]
      statement: Multiplicative coupling learns $title faster from reward
      published: 5
      family: tasks
      evidence: {table: reinforcement/tasks, where: {environment: $task}}
    - name: fig3e_$batch
      each:
        batch, article, variant: [[usual, the, primary], [small, a, small batch]]
      statement: It learns mountain car faster at $article $batch batch size
      published: 1.4
      evidence: {table: reinforcement/mountain_car, where: {variant: $variant}}
    - name: fig3f_successes
      statement: Its agents reach the goal more often
      effect: difference
      unit: episodes
      evidence:
        table: reinforcement/successes
        measure: successes
        where: {coupling: multiplicative}
        versus: {coupling: additive}
        finished: null
    - name: fig3h_cart_pole
      statement: It learns cart-pole faster
      published: 1.75
      evidence: {table: reinforcement/cart_pole}
