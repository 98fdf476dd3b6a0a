"""The seven families of classifiers that pinglab trained in exp022."""
