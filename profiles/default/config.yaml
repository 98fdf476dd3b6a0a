cores: all
scheduler: greedy  # the default solver stalls on large workflows
rerun-incomplete: true
