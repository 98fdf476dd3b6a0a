# Zhang et al. 2025, ED 4 (Supplementary Note 5), Fig. 2h and ED 6.
paper:
  seeds: 10                      # ours; the paper shows examples
  first_seed: 1000               # the portraits show this seed's first two contexts
  activation: tanh               # not stated
  matrices:                      # set by hand there and not given; ours, indexed [post, pre]
    excitatory: [[1.5, 0.5], [0.5, 1.5]]
    rotational: [[0.5, -1.5], [1.5, 0.5]]
    mixed: [[0.5, 1.5], [1.5, -0.5]]
  context_pairs: 20              # ours; for each seed and matrix
  recordings: null               # a table of spike times, or an NWB file; see docs/recordings.md
  trial_columns:                 # of an NWB file's trials table
    onset: delay_start_time      # the start of the delay, on the recording's clock
    delay: delay_s               # its length, or the time of its end
    rule: rule                   # null if all trials have the same

laptop: {}
