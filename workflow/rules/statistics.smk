rule judge_claims:
    input:
        inputs_of("judge/{figure}"),
    output:
        "results/claims/{figure}.csv",
        "results/statistics/{figure}.csv",
    log:
        "logs/judge/{figure}.log",
    localrule: True
    wildcard_constraints:
        figure=one_of(PLAN.judged),
    shell:
        RUN_JOB


rule join_ledger:
    input:
        inputs_of("join/{ledger}"),
    output:
        "results/{ledger,claims|statistics}.csv",
    log:
        "logs/join/{ledger}.log",
    localrule: True
    shell:
        RUN_JOB
