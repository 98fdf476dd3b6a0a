# Zhang et al. 2025, Fig. 3. "5-8 folds" is tested at its lower end. "40 % faster" and "75 %
# improvement" are read as the smaller ratios that they allow.

- positive_controls:
    - name: reinforcement_${key}_learns
      each:
        key, environment, variant, title: &settings
          - [go_nogo, go_nogo, primary, Go/NoGo]
          - [dm_fixed, dm_fixed, primary, DM fixed]
          - [dm_rt, dm_rt, primary, DM RT]
          - [multisensory, multisensory, primary, Multisensory]
          - [mante, mante, primary, Mante]
          - [usual_car, mountain_car, primary, mountain car]
          - [small_car, mountain_car, small batch, mountain car with a small batch]
          - [cart_pole, cart_pole, primary, cart-pole]
      shows: Three in four multiplicative agents learn $title
      evidence:
        table: reinforcement/compared
        measure: converged
        where: {environment: $environment, variant: $variant, coupling: multiplicative}
      at_least: 0.75
    - name: reinforcement_${key}_has_room
      each: {"key, environment, variant, title": *settings}
      shows: On $title, additive agents take enough windows for a faster arm to show its speed
      evidence:
        table: reinforcement/compared
        measure: episodes
        where: {environment: $environment, variant: $variant, coupling: additive}
      summary: median
      at_least: 5120  # five windows
    - name: reinforcement_tested_cars_learn
      shows: The tested agents reach the goal in most new episodes
      evidence: {table: reinforcement/successes, measure: successes}
      summary: median
      at_least: 50
    - name: reinforcement_tested_cars_have_room
      shows: The additive agents miss the goal at times, so that others could do better
      evidence: {table: reinforcement/successes, measure: successes, where: {coupling: additive}}
      at_most: 99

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
      fidelity: gaps filled
      fidelity_note: >-
        The paper gives no payoff, criterion, activation, step or noise. Weights are Kaiming's
        normal ones, under which additive agents seldom learn, or on Go/NoGo his uniform ones.
      controls: ["reinforcement_${task}_learns", "reinforcement_${task}_has_room"]
      evidence: {table: reinforcement/tasks, where: {environment: $task}}
    - name: fig3e_$batch
      each:
        batch, article, variant: [[usual, the, primary], [small, a, small batch]]
      statement: It learns mountain car faster at $article $batch batch size
      published: 1.4
      <<: &multi_step
        fidelity: departed
        fidelity_note: >-
          The advantage spans several steps and the reward is scaled by 0.01, since neither arm
          learned mountain car with the paper's one-step advantage.
        search: mountain_car
      controls: ["reinforcement_${batch}_car_learns", "reinforcement_${batch}_car_has_room"]
      evidence: {table: reinforcement/mountain_car, where: {variant: $variant}}
    - name: fig3f_successes
      statement: Its agents reach the goal more often
      effect: difference
      unit: episodes
      <<: *multi_step
      controls: [reinforcement_tested_cars_learn, reinforcement_tested_cars_have_room]
      evidence:
        table: reinforcement/successes
        measure: successes
        where: {coupling: multiplicative}
        versus: {coupling: additive}
        finished: null
    - name: fig3h_cart_pole
      statement: It learns cart-pole faster
      published: 1.75
      fidelity: gaps filled
      fidelity_note: The criterion, the tanh units, the step and the scales of input and reward are ours.
      controls: [reinforcement_cart_pole_learns, reinforcement_cart_pole_has_room]
      evidence: {table: reinforcement/cart_pole}
