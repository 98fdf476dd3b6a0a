import subprocess
import sys

import pytest

from envs.supported import fault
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


@pytest.mark.parametrize(
    ("machine", "message"),
    [
        (((3, 15), "Linux", "x86_64", "2.28"), None),
        (((3, 14), "Darwin", "arm64", "26.1"), None),
        (((3, 13), "Linux", "aarch64", "2.36"), "Python 3.14 or 3.15, and this is 3.13"),
        (((3, 16), "Linux", "x86_64", "2.36"), "Python 3.14 or 3.15, and this is 3.16"),
        (((3, 11), "Linux", "x86_64", "2.17"), "glibc 2.28"),
        (((3, 11), "Darwin", "x86_64", "15.0"), "Apple silicon"),
        (((3, 11), "Darwin", "arm64", "13.6.1"), "macOS 14"),
        (((3, 11), "Windows", "AMD64", ""), "WSL"),
    ],
)
def test_a_machine_that_cannot_install_the_pinned_packages_is_told_why(machine, message):
    assert message in fault(*machine) if message else fault(*machine) is None
