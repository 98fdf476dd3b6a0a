import subprocess
import sys

from tests.project_copy import Project, copy_sources


def test_the_installed_wheel_builds_a_figure_outside_the_checkout(tmp_path, tiny):
    source, installed, work = (tmp_path / name for name in ("source", "installed", "my work"))
    source.mkdir()
    work.mkdir()
    copy_sources(source, "pyproject.toml", "README.md", "LICENSE", "evidence")
    options = ["--quiet", "--no-deps", "--no-build-isolation", "--no-index", "--target", installed]
    subprocess.run([sys.executable, "-m", "pip", "install", *options, source], check=True)
    command = [sys.executable, installed / "bin/gatedloops"]
    project = Project(work, tiny, command, PYTHONPATH=str(installed))
    assert "draw_ed4" in project.run("figures/ed4.png")
    assert str(installed / "gatedloops/bundle/profiles/default") in project.said
    assert set(project.table("dynamics/laptop/runs").coupling) == {"additive", "multiplicative"}
