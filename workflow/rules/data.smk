rule download:
    input:
        unpack(Lookup(PLAN, "download/{dataset}").inputs),
    output:
        "results/data/{dataset}.npz",
    log:
        "logs/download/{dataset}.log",
    priority: 10**9  # before the training that waits for it
    localrule: True
    conda:
        ENVIRONMENT
    params:
        python=PYTHON,
    shell:
        RUN_JOB
