rule tabulate_sweep:
    input:
        RULES.inputs("sweeps/{sweep}/tabulate"),
    output:
        "results/sweeps/{sweep}/runs.csv",
        "results/sweeps/{sweep}/comparisons.csv",
    log:
        "logs/sweeps/{sweep}/tabulate.log",
    wildcard_constraints:
        sweep=one_of(PLAN.sweeps),
    localrule: True
    conda:
        ENVIRONMENT
    params:
        python=PYTHON,
        request=RULES.request("sweeps/{sweep}/tabulate"),
    shell:
        RUN_JOB


rule draw_sweep:
    input:
        RULES.inputs("sweeps/{sweep}/draw"),
    output:
        "figures/sweeps/{sweep}.pdf",
        "figures/sweeps/{sweep}.png",
    log:
        "logs/sweeps/{sweep}/draw.log",
    wildcard_constraints:
        sweep=one_of(PLAN.sweeps),
    localrule: True
    conda:
        ENVIRONMENT
    params:
        python=PYTHON,
        request=RULES.request("sweeps/{sweep}/draw"),
    shell:
        RUN_JOB


rule sweeps:
    input:
        PLAN.sweep_outputs(),
