rule judge_claims:
    input:
        RULES.inputs("judge/{figure}"),
    output:
        "results/claims/{figure}.csv",
        "results/statistics/{figure}.csv",
    log:
        "logs/judge/{figure}.log",
    wildcard_constraints:
        figure=one_of(PLAN.judged),
    localrule: True
    conda:
        ENVIRONMENT
    params:
        python=PYTHON,
        request=RULES.request("judge/{figure}"),
    shell:
        RUN_JOB


rule join_ledger:
    input:
        RULES.inputs("join/{ledger}"),
    output:
        "results/{ledger,claims|statistics}.csv",
    log:
        "logs/join/{ledger}.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        python=PYTHON,
        request=RULES.request("join/{ledger}"),
    shell:
        RUN_JOB
