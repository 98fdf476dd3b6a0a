rule add_to_evidence:
    input:
        RULES.inputs("keep/{job}"),
    output:
        "results/jobs/keep/{job}.done",
    log:
        "logs/keep/{job}.log",
    priority: 10**9  # as soon as its runs are made
    localrule: True
    conda:
        ENVIRONMENT
    params:
        python=PYTHON,
        request=RULES.request("keep/{job}"),
    shell:
        RUN_JOB


for target in ["runs", "prune", "reference"]:

    rule:
        name:
            target
        input:
            RULES.inputs(target),
        log:
            f"logs/{target}.log",
        localrule: True
        conda:
            ENVIRONMENT
        params:
            python=PYTHON,
            request=RULES.request(target),
        shell:
            RUN_JOB
