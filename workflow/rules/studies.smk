for study in settings.study_names():

    rule:
        name:
            study
        input:
            RULES.outputs_of(study),
