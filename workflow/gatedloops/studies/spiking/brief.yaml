# Changes to tiny.yaml that `make lock` also runs, so that the criteria are met on the way.
- line_bptt: &steady {epochs: 6, criterion: {tolerance: 10, patience: 2, level: 60}}
  line_stdp: *steady
