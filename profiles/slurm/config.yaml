# The account and partitions are settings: see `slurm` in config/config.yaml.
executor: slurm
jobs: 200              # queued or running at once
local-cores: 2         # for downloads, tables and figures, on the submitting host
retries: 2             # each with twice the time and memory
slurm-requeue: true    # a job that is still saving progress at its time limit queues again
keep-going: true
latency-wait: 60       # seconds for a file to appear on a shared file system
scheduler: greedy
rerun-incomplete: true
rerun-triggers: mtime
