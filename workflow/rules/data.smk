rule download:
    input:
        inputs_of("download/{dataset}"),
    output:
        "results/data/{dataset}.npz",
    log:
        "logs/download/{dataset}.log",
    priority: 10**9  # before the training that waits for it
    localrule: True
    shell:
        RUN_JOB
