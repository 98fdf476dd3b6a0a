for (study, stage), priority in RULES.stages().items():
    job_name = f"{study}/{stage}/{{job}}"

    rule:
        name:
            f"{stage}_{study}"
        input:
            RULES.inputs(job_name),
        output:
            f"results/jobs/{job_name}.done",
        log:
            f"logs/{job_name}.log",
        priority: int(priority)
        conda:
            ENVIRONMENT
        resources:
            **RULES.resources(job_name),
        params:
            python=PYTHON,
            request=str(request_for_runs(job_name)),
        shell:
            RUN_JOB
