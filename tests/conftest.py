import os
import shutil

import pytest
import torch
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from gatedloops.files import cache_folder
from gatedloops.project import PACKAGE
from tests import small_datasets, small_mnist

os.environ["GATEDLOOPS_SOURCES"] = "folder,registry"
torch.set_num_threads(1)
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")

LONGEST = ["test_workflow", "test_faults"]


def pytest_collection_modifyitems(items):
    """The longest files start first, so that no worker is left with one at the end."""
    items.sort(key=lambda item: [item.path.stem != name for name in LONGEST])


@pytest.fixture(scope="session", autouse=True)
def hypothesis_started():
    """Its first run warns after a job's `gc.freeze`, which fails a test that bars warnings."""
    given(st.none())(lambda value: None)()


@pytest.fixture(scope="session")
def tiny():
    files = PACKAGE.glob("studies/*/tiny.yaml")
    return {"verdicts": False} | {f.parent.name: yaml.safe_load(f.read_bytes()) for f in files}


@pytest.fixture(scope="session")
def cache(tmp_path_factory):
    """A cache for small data sets, with the kernels that the other tests have compiled."""
    folder, kernels = tmp_path_factory.mktemp("cache"), cache_folder() / "kernels"
    kernels.mkdir(parents=True, exist_ok=True)
    (folder / "kernels").symlink_to(kernels)
    return folder


@pytest.fixture(scope="session")
def small(tiny, corpora):
    return tiny | {"data_folder": str(corpora[0]), "datasets": corpora[1]}


@pytest.fixture(scope="session")
def corpora(tmp_path_factory, bars):
    """A folder with small files for every data set, and their catalogue."""
    folder = shutil.copytree(bars[0], tmp_path_factory.mktemp("corpora") / "data")
    return folder, {"mnist": bars[1], **small_datasets.write(folder)}


@pytest.fixture(scope="session")
def bars(tmp_path_factory):
    """Files in MNIST's format, with a bright bar whose height is the class, and their catalogue."""
    folder = tmp_path_factory.mktemp("bars")
    return folder, small_mnist.write(folder)


@pytest.fixture
def here(tmp_path, monkeypatch, cache):
    """An empty folder to build in, with the small data sets kept out of the user's cache."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GATEDLOOPS_CACHE", str(cache))
    monkeypatch.setenv("GATEDLOOPS_SOURCES", "folder")
    return tmp_path
