rule judge_claims:
    input:
        unpack(Lookup(PLAN, "judge/{figure}").inputs),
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
    shell:
        RUN_JOB


rule join_ledger:
    input:
        unpack(Lookup(PLAN, "join/{ledger}").inputs),
    output:
        "results/{ledger,claims|statistics}.csv",
    log:
        "logs/join/{ledger}.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        python=PYTHON,
    shell:
        RUN_JOB
