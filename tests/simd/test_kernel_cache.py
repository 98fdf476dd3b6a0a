import pytest

from gatedloops.simd import cache
from gatedloops.simd.jit import kernel


def double(x):
    return 2 * x


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "_folder", lambda *_: tmp_path / "kernels")
    return tmp_path / "kernels"


def is_compiled_anew():
    function = kernel(double)
    assert function(21) == 42
    return bool(function.stats.cache_misses)


@pytest.mark.parametrize(
    "damage",
    [lambda old: b"", lambda old: old[: len(old) // 2], lambda old: old[:500] + b"?" + old[501:]],
)
def test_a_damaged_kernel_is_compiled_again_and_then_kept(folder, damage):
    assert is_compiled_anew()
    (path,) = folder.iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert [is_compiled_anew(), is_compiled_anew()] == [True, False]


def test_a_kernel_runs_where_its_cache_cannot_be_written(folder, caplog):
    folder.touch()
    assert is_compiled_anew()
    assert f"cannot keep a compiled kernel in {folder}" in caplog.text
