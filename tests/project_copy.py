"""A copy of the project that tests may edit and run."""

import os
import re
import shutil
import subprocess
import sys
from collections import Counter
from contextlib import contextmanager

import pandas as pd
import yaml

from gatedloops.project import ROOT

SOURCES = ["Snakefile", "workflow", "config", "envs", "profiles", "manuscript/source"]


def copy_sources(target, *more):
    for name in [*SOURCES, *more]:
        if (ROOT / name).is_dir():
            shutil.copytree(
                ROOT / name, target / name, ignore=shutil.ignore_patterns("__pycache__")
            )
        else:
            shutil.copy(ROOT / name, target / name)


def beside_checkout(folder, settings, cache, **environment):
    """A project that runs the checkout's own sources, and so shares their compiled kernels."""
    folder.mkdir(exist_ok=True)
    command = [sys.executable, "-m", "snakemake", "--snakefile", ROOT / "Snakefile"]
    return Project(folder, settings, command, GATEDLOOPS_CACHE=str(cache), **environment)


class Project:
    def __init__(
        self, folder, settings, command=(sys.executable, "-m", "snakemake"), **environment
    ):
        self.folder, self.command = folder, command
        self.environment = os.environ | {
            "GATEDLOOPS_SOURCES": "folder",
            "PYTHONDONTWRITEBYTECODE": "",  # hundreds of jobs import the same modules
            "GATEDLOOPS_CACHE": str(folder / "cache"),
            **environment,
        }
        (folder / "tiny.yaml").write_text(yaml.safe_dump(settings))

    def start(self, *arguments, **options):
        cores = [] if "--cores" in arguments or "slurm" in arguments else ["--cores", "2"]
        return subprocess.Popen(
            [*self.command, *arguments, *cores, "--configfile", "tiny.yaml"],
            cwd=self.folder,
            env=self.environment,
            **{"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True} | options,
        )

    def run(self, *arguments, fails=False, **options):
        """Returns how often each rule ran. The output is kept in `said`."""
        with self.start(*arguments, **options) as result:
            self.said = result.communicate()[0]
        assert bool(result.returncode) == fails, self.said
        return Counter(re.findall(r"^(?:local)?rule (\w+):", self.said, re.MULTILINE))

    def table(self, name):
        return pd.read_csv(self.folder / "results" / f"{name}.csv")

    def stored(self, pattern="*/*/*/run.json"):
        paths = (self.folder / "results/store").glob(pattern)
        return {path: path.stat().st_mtime_ns for path in paths}

    def tables(self):
        """The bytes of every table of every study."""
        paths = (self.folder / "results").glob("*/laptop/*.csv")
        return {path.relative_to(self.folder): path.read_bytes() for path in paths}

    def networks(self):
        return self.stored("ping/*/*/best.safetensors")

    @contextmanager
    def edited(self, name, old, new):
        path = self.folder / name
        text, times = path.read_text(), path.stat()
        assert old in text
        path.write_text(text.replace(old, new))
        try:
            yield
        finally:
            path.write_text(text)
            os.utime(path, ns=(times.st_atime_ns, times.st_mtime_ns))
