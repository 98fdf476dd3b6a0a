cores: all
resources: {gpu: 1}    # with more cards, give their number: --resources gpu=4
scheduler: greedy      # the default solver stalls on large workflows
rerun-incomplete: true
rerun-triggers: mtime  # a job's request, which is its first input, covers its settings and code
