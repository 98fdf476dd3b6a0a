rule tabulate:
    input:
        RULES.inputs("tabulate/{study}/{scale}/{table}"),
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
        request=RULES.request("tabulate/{study}/{scale}/{table}"),
    shell:
        RUN_JOB


rule list_machines:
    input:
        RULES.inputs("machines"),
    output:
        "results/machines.json",
    log:
        "logs/machines.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        python=PYTHON,
        request=RULES.request("machines"),
    shell:
        RUN_JOB
