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


class Project:
    def __init__(
        self, folder, settings, command=(sys.executable, "-m", "snakemake"), **environment
    ):
        self.folder, self.command = folder, command
        self.environment = os.environ | {
            "GATEDLOOPS_SOURCES": "folder",
            "GATEDLOOPS_CACHE": str(folder / "cache"),
            **environment,
        }
        (folder / "tiny.yaml").write_text(yaml.safe_dump(settings))

    def run(self, *arguments, fails=False):
        """Returns how often each rule ran. The output is kept in `said`."""
        result = subprocess.run(
            [*self.command, *arguments, "--cores", "2", "--configfile", "tiny.yaml"],
            cwd=self.folder,
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        self.said = result.stdout
        assert bool(result.returncode) == fails, self.said
        return Counter(re.findall(r"^(?:local)?rule (\w+):", self.said, re.MULTILINE))

    def table(self, name):
        return pd.read_csv(self.folder / "results" / f"{name}.csv")

    def stored(self, pattern="*/*/*/run.json"):
        paths = (self.folder / "results/store").glob(pattern)
        return {path: path.stat().st_mtime_ns for path in paths}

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
