# What jobs need, for `snakemake --sdm conda`. Snakemake copies this file away from the lock file, so
# the versions are repeated here, and a test keeps them equal.
name: gatedloops
channels:
  - conda-forge
dependencies:
  - python=3.14
  - nodejs  # for npm, the last source of MNIST and CIFAR-10
  - micromamba  # the last source of TREC-6 and word2vec
  - pip
  - pip:
      - filelock==4.7.0
      - gymnasium==1.4.0
      - matplotlib==3.11.2
      - numba==0.68.1
      - numpy==2.5.5
      - pandas==3.1.2
      - pillow==13.1.0
      - platformdirs==4.16.0
      - pooch==1.9.0
      - pydantic==2.14.4
      - PyYAML==6.0.5
      - safetensors==0.8.0
      - scikit-learn==1.10.0
      - scipy==1.18.1
      - statsmodels==0.15.0
      - torch==2.16.0
      - typst==0.15.2
