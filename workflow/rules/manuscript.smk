rule typeset_manuscript:
    input:
        unpack(Lookup(PLAN, "typeset").inputs),
    output:
        report(str(MANUSCRIPT), category="Article"),
    log:
        "logs/typeset.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        python=PYTHON,
    shell:
        RUN_JOB
