rule all:
    default_target: True
    input:
        MANUSCRIPT,
        "results/claims.csv",
        "results/statistics.csv",
        PLAN.sweep_outputs(),
        [PLAN.study_outputs(study) for study in PLAN.studies],


for study in settings.study_names():

    rule:
        name:
            study
        input:
            RULES.outputs_of(study),
