for (study, stage), longest in PLAN.stages().items():
    job_name = f"{study}/{stage}/{{job}}"

    rule:
        name:
            f"{stage}_{study}"
        input:
            unpack(Lookup(PLAN, job_name).inputs),
        output:
            f"results/jobs/{job_name}.done",
        log:
            f"logs/{job_name}.log",
        priority: int(longest)  # long jobs first, so that no core idles at the end
        conda:
            ENVIRONMENT
        resources:
            **Lookup(PLAN, job_name).resources(),
        params:
            python=PYTHON,
        shell:
            RUN_JOB


rule tabulate:
    input:
        unpack(Lookup(PLAN, "tabulate/{study}/{scale}/{table}").inputs),
    output:
        "results/{study}/{scale}/{table}.csv",
    log:
        "logs/tabulate/{study}/{scale}/{table}.log",
    wildcard_constraints:
        study=one_of(PLAN.studies),
    localrule: True
    conda:
        ENVIRONMENT
    params:
        python=PYTHON,
    shell:
        RUN_JOB


for target in ["runs", "prune"]:

    rule:
        name:
            target
        input:
            unpack(Lookup(PLAN, target).inputs),
        log:
            f"logs/{target}.log",
        localrule: True
        conda:
            ENVIRONMENT
        params:
            python=PYTHON,
        shell:
            RUN_JOB
