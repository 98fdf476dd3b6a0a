PYTHON ?= python3
CORES ?= all
BIN := .venv/bin

.PHONY: all install test test-gpu test-slurm soak article publish reference lock bench

all: install
	$(BIN)/snakemake --cores all

install: .venv/installed

test: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/snakefmt --check Snakefile workflow/rules
	$(BIN)/snakemake --lint
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder

test-gpu: install
	OMP_NUM_THREADS=1 $(BIN)/pytest -m gpu --numprocesses auto

test-slurm: install
	$(BIN)/pytest -m slurm

soak: install
	$(BIN)/pytest -m soak

article: install
	$(BIN)/snakemake --config evidence=reference

publish: article
	cp manuscript/manuscript.pdf manuscript/supplement.pdf results/claims.csv results/statistics.csv figures/finding_speed.png docs/reference/

reference: install
	$(BIN)/snakemake reference --cores $(CORES) --config evidence=extend scale=paper

lock: install
	$(BIN)/python -m tools.lock $(RAISE)

# The peers have an environment of their own. BindsNET asks for another Python and torch, and for
# packages that its networks do not use, as snnlab does.
bench: .venv-bench/installed
	.venv-bench/bin/python -m pip install --quiet --no-deps --ignore-requires-python bindsnet==0.3.4 snnlab==0.28.2
	.venv-bench/bin/python -m benchmarks $(ONLY)

.venv/installed: envs/requirements.txt pyproject.toml
.venv-bench/installed: envs/benchmarks.txt pyproject.toml
.venv/installed .venv-bench/installed:
	@$(PYTHON) envs/supported.py
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/python -m pip install --quiet --requirement $(filter envs/%,$^)
	$(@D)/bin/python -m pip install --quiet --no-deps --no-build-isolation --editable .
	touch $@
