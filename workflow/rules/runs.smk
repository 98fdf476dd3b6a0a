for (study, stage), longest in PLAN.stages().items():
    job_name = study + "/" + stage + "/{job}"

    rule:
        name:
            stage + "_" + study
        input:
            inputs_of(job_name),
        output:
            "results/jobs/" + job_name + ".done",
        log:
            "logs/" + job_name + ".log",
        priority: int(longest)  # long jobs first, so that no core idles at the end
        resources:
            gpu=planned(job_name, lambda job: int(job.gpu)),
            mem_mb=planned(job_name, lambda job: math.ceil(job.memory_mb)),
            runtime=planned(job_name, minutes),
        shell:
            RUN_JOB


rule tabulate:
    input:
        inputs_of("tabulate/{study}/{scale}/{table}"),
    output:
        "results/{study}/{scale}/{table}.csv",
    log:
        "logs/tabulate/{study}/{scale}/{table}.log",
    localrule: True
    wildcard_constraints:
        study=one_of(PLAN.studies),
    shell:
        RUN_JOB


for target in ["runs", "prune"]:

    rule:
        name:
            target
        localrule: True
        params:
            prune=target == "prune",
        run:
            from gatedloops.pipeline.inventory import review

            review(config, prune=params.prune)
