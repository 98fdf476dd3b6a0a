# Changes to tiny.yaml that `make lock` also runs, so that every family is trained.
- families: [full_data, ceiling, step, trainable_loop, variable_rate, input_scale]
