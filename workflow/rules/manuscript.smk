rule typeset_manuscript:
    input:
        inputs_of("typeset"),
    output:
        MANUSCRIPT,
    log:
        "logs/typeset.log",
    localrule: True
    shell:
        RUN_JOB
