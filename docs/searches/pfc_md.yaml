# The one scale of the thalamic loop that both arms start from. We take the radius at which the
# product of the arms' median updates, over both ways of learning, is least.
scale: paper
pfc_md:
  rewarded: {switch_updates: 8, goal: {max_updates: 2400}}
  supervised: {criterion: {max_updates: 1500}}
sweeps:
  pfc_md:
    study: pfc_md
    first_seed: 9000
    seeds: 3
    set: {block: context 1}
    vary:
      coupling: [additive, multiplicative]
      learning: [supervised, rewarded]
      dale.loop_radius: [0.5, 1, 2, 4, 8]
