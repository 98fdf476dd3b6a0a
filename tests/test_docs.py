import re
import tomllib
from functools import cache

import pytest
import yaml

from gatedloops.pipeline import config
from gatedloops.pipeline.plan import Plan
from gatedloops.plotting.catalogue import all_figures
from gatedloops.project import ROOT

PAGES = [ROOT / "README.md", ROOT / "config/README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(language):
    pattern = re.compile(rf"```{language}\n(.*?)```", re.DOTALL)
    return [code for page in PAGES for code in pattern.findall(page.read_text())]


@pytest.mark.parametrize(
    "code", [c for c in examples("python") if "print" in c and "trained_run" not in c]
)
def test_an_example_that_needs_no_stored_run_prints_a_result(code, capsys):
    exec(code, {})
    assert "tensor(" in capsys.readouterr().out


@cache
def requests(text, skip):
    changes = {"skip": list(skip)} | yaml.safe_load(text)
    plan = Plan(config.load(changes))
    names = [*map(plan.tabulating, plan.tables), *(f"sweeps/{s}/tabulate" for s in plan.sweeps)]
    judged = plan.general.claims, plan.general.positive_controls
    return {plan.job(name).request for name in names}, judged


@pytest.mark.parametrize("text", [text for text in examples("yaml") if "mine.py" not in text])
def test_an_example_of_settings_changes_the_plan(text):
    """Only the studies that it names are planned, if it names any."""
    studies = config.study_names()
    others = tuple(name for name in studies if not re.search(rf"\b{name}\b", text))
    skip = () if len(others) == len(studies) or "skip" in text else others
    assert requests(text, skip) != requests("{}", skip)


def test_the_conda_environment_has_the_locked_version_of_everything_that_jobs_import():
    pins = yaml.safe_load((ROOT / "envs/environment.yaml").read_text())["dependencies"][-1]["pip"]
    assert set(pins) <= set((ROOT / "envs/requirements.txt").read_text().splitlines())
    needed = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    names = {re.match(r"[\w-]+", line)[0] for line in needed if "snakemake" not in line}
    assert names <= {pin.partition("==")[0].lower() for pin in pins}


def test_every_figure_is_listed_and_every_link_leads_somewhere():
    assert all(f"`{name}`" in (ROOT / "docs/figures.md").read_text() for name in all_figures())
    for page in PAGES:
        for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text()):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
