for figure in all_figures().values():

    rule:
        name:
            f"draw_{figure.name}"
        input:
            RULES.inputs(f"draw/{figure.name}"),
        output:
            report(
                str(figure.file("png")),
                caption=str(figure.caption.absolute()) if figure.caption.exists() else None,
                category="Figures",
                labels={"figure": figure.name},
            ),
            [path for path in figure.outputs if path != figure.file("png")],
        log:
            f"logs/draw/{figure.name}.log",
        localrule: True
        conda:
            ENVIRONMENT
        params:
            python=PYTHON,
            request=RULES.request(f"draw/{figure.name}"),
        shell:
            RUN_JOB
