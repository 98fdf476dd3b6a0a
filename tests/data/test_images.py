import gzip
from pathlib import Path

import numpy as np
import pytest

from gatedloops.data import images, prepared
from gatedloops.data.catalogue import by_name, prepared_path
from gatedloops.data.fetch import download
from gatedloops.errors import InputError
from gatedloops.pipeline import config
from gatedloops.store.workspace import Workspace
from gatedloops.studies.ping import evaluate
from gatedloops.studies.ping.digits import split
from gatedloops.studies.ping.train import train

Y = np.arange(90, dtype=np.uint8) % 3
X = np.random.default_rng(0).integers(0, 30, (90, 6, 5), dtype=np.uint8)
X[np.arange(90), 2 * Y] = 255
"""A bright row, whose height is the class."""


def arrays(x=X, y=Y, names="x_train y_train x_test y_test"):
    return dict(zip(names.split(), [x[:60], y[:60], x[60:], y[60:]], strict=True))


def saved(folder, content):
    np.savez(path := folder / "mine.npz", **content)
    return path


def assert_clean(found):
    expected = arrays(
        X.reshape(90, -1), Y.astype(int), "train_images train_labels test_images test_labels"
    )
    assert prepared.digest_of(found) == prepared.digest_of(expected)


@pytest.mark.parametrize(
    "content",
    [
        arrays(),
        arrays(names="trainX trainY X_test test_targets") | {"label_names": np.array([{}])},
        arrays(X / np.float32(255), Y[:, None] + 1.0),
        arrays(X.astype(np.uint16)[..., None] * 257, np.eye(3)[Y]),
        arrays(X.reshape(90, -1), np.array(["ant", "bee", "cat"])[Y]),
        arrays() | {"x_train": X[:40], "y_train": Y[:40], "x_val": X[40:60], "y_val": Y[40:60]},
    ],
)
def test_arrays_as_people_save_them_give_the_same_data(content, tmp_path):
    assert_clean(images.read(saved(tmp_path, content)))


def test_a_folder_of_idx_files_gives_the_same_data(tmp_path):
    names = "my-train-images-idx3-ubyte train-labels.idx1-ubyte t10k-images.idx test_labels.idx"
    for name, array in arrays(names=names).items():
        content = bytes([0, 0, 8, array.ndim]) + np.array(array.shape, ">u4").tobytes()
        (tmp_path / name).write_bytes(content := content + array.tobytes())
        (tmp_path / f"{name}.gz").write_bytes(gzip.compress(content))
        (tmp_path / f"._{name}").write_text("from macOS")
    assert_clean(images.read(tmp_path))
    (tmp_path / name).write_bytes(content[:-1])
    with pytest.raises(InputError, match=rf"{name}: .*shape \[30\], but it has 29"):
        images.read(tmp_path)


def test_without_test_images_a_fifth_of_each_class_is_held_out(tmp_path):
    found = images.read(saved(tmp_path, {"images": X, "labels": Y}))
    assert np.bincount(found["test_labels"]).tolist() == [6, 6, 6]
    both = np.vstack([found["train_images"], found["test_images"]])
    assert sorted(map(bytes, both)) == sorted(map(bytes, X))
    assert (found["test_images"].argmax(1) // 10 == found["test_labels"]).all()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ({"arr_0": X, "arr_1": Y}, "named for images and labels, and has arr_0, arr_1"),
        ({"x": X}, "x has no labels"),
        ({"x": X, "y": Y[1:]}, r"x is shaped \(90, 6, 5\), but y has 89 labels"),
        ({"x": X, "data": X + 1, "y": Y}, "x and data differ"),
        (arrays() | {"x_test": X[60:].reshape(30, 5, 6)}, "differ in shape"),
        (arrays(X - 0.5), "run from -0.5 to 254.5"),
        (arrays(X * np.nan), "finite"),
        (arrays(y=Y / 2), "one whole number"),
        (arrays(y=0 * Y), "classes, and has 1"),
        (arrays() | {"y_test": Y[60:] + 1}, "class 3 has test images but no training"),
        (arrays(y=Y.astype(object)), "Object arrays"),
        ({"x": np.ones((9, 129, 128), "u1"), "y": Y[:9]}, "16,512 values"),
    ],
)
def test_unusable_images_are_refused_with_the_cause(content, message, tmp_path):
    with pytest.raises(InputError, match=message):
        images.read(saved(tmp_path, content))


def test_sizes_follow_from_the_images_in_every_study_that_builds_on_ping(tmp_path):
    changes = {"ping": {"images": saved(tmp_path, arrays())}}
    ping = config.study("ping", "paper", changes)
    assert (ping.circuit.inputs, ping.readout.outputs) == (30, 3)
    assert (ping.task.pool_images, ping.task.validation_images) == (60, 6)
    assert (ping.probes.test_images, ping.probes.grouping_images) == (30, 30)
    assert ping.changed({}) == ping
    for name in ("ping", "exp022", "ping_controls"):
        for table in config.study(name, "paper", changes).tables("cpu").values():
            assert all(run.datasets == ping.datasets != ["mnist"] for run in table.runs)
    with pytest.raises(InputError, match=r"leave out readout\.outputs"):
        config.study("ping", "paper", {"ping": changes["ping"] | {"readout": {"outputs": 4}}})


def test_one_changed_pixel_changes_the_digest_and_stops_a_planned_job(tmp_path):
    before, edited = images.describe(saved(tmp_path, arrays())), X.copy()
    edited[0, 1, 0] += 1
    assert images.describe(saved(tmp_path, arrays(edited) | {"note": 0})).digest != before.digest
    with pytest.raises(InputError, match="changed after"):
        download("mnist", before, tmp_path)


def test_a_class_of_one_image_does_not_stop_the_split(tmp_path):
    path = saved(tmp_path, arrays(y=np.append(9, Y[1:])))
    task = config.study("ping", "paper", {"ping": {"images": path}}).task
    prepared.save(images.read(path), tmp_path / "prepared.npz")
    assert [len(part.labels) for part in split(tmp_path / "prepared.npz", task)] == [54, 6]


def test_a_classifier_learns_a_users_images(tiny, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    own = {
        "images": saved(tmp_path, arrays()),
        "optimiser": {"epochs": 6, "batch_size": 9, "learning_rate": 0.02},
    }
    own["task"] = {"peak_rate_hz": 200}
    run = config.study("ping", "laptop", {"ping": tiny["ping"] | own}).training(0.0, 0, "cpu")
    ((name, dataset),) = by_name(run.datasets, {}).items()
    download(name, dataset, Path())
    workspace = Workspace(
        0, tmp_path, {"classifier": tmp_path}, {name: prepared_path(name, dataset)}
    )
    train(workspace, **run.settings)
    assert evaluate.sweep(workspace, "best", [0], 30, 200)["scores"].accuracy.item() >= 90
