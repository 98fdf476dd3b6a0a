rule typeset_manuscript:
    input:
        RULES.inputs("typeset"),
    output:
        report(str(MANUSCRIPT), category="Article"),
        report(str(SUPPLEMENT), category="Article"),
    log:
        "logs/typeset.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        python=PYTHON,
        request=RULES.request("typeset"),
    shell:
        RUN_JOB
