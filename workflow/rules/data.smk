rule download:
    input:
        RULES.inputs("download/{dataset}"),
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
        request=RULES.request("download/{dataset}"),
    shell:
        RUN_JOB
