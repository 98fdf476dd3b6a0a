rule download:
    input:
        inputs_of("download/{dataset}"),
    output:
        "results/data/{dataset}.npz",
    log:
        "logs/download/{dataset}.log",
    localrule: True
    shell:
        RUN_JOB
