for figure in PLAN.figures.values():

    rule:
        name:
            "draw_" + figure.name
        input:
            inputs_of("draw/" + figure.name),
        output:
            figure.outputs,
        log:
            "logs/draw/" + figure.name + ".log",
        localrule: True
        shell:
            RUN_JOB
