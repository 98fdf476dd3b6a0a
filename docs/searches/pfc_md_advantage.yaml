# The one-step advantage of the paper's Methods, on the first rule of the PFC-MD circuit's tasks.
scale: paper
pfc_md:
  rewarded: {switch_updates: 8, objective: {trace_decay: 0}}
sweeps:
  pfc_md_advantage:
    study: pfc_md
    first_seed: 9000
    seeds: 1
    set: {learning: rewarded, probability: 0.8}
    vary:
      coupling: [additive, multiplicative]
      task: [cued, go_nogo]
      rewarded.optimiser.learning_rate: [3e-4, 1e-3, 3e-3]
