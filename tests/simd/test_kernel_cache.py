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


def test_an_edit_to_a_callee_of_another_family_compiles_its_caller_again(tmp_path, monkeypatch):
    monkeypatch.setenv("GATEDLOOPS_CACHE", str(tmp_path / "cache"))
    for family in ("caller", "callee"):
        (tmp_path / family).mkdir()
    head = "from gatedloops.simd.jit import inline, kernel\n"
    (tmp_path / "caller/a.py").write_text(f"{head}@kernel\ndef outer():\n    return inner()")
    for value in (1, 2):
        (tmp_path / "callee/b.py").write_text(f"{head}@inline\ndef inner():\n    return {value}")
        cache._folder.cache_clear()
        names = {"__name__": __name__}
        for path in (tmp_path / "callee/b.py", tmp_path / "caller/a.py"):
            exec(compile(path.read_text(), path, "exec"), names)
        assert names["outer"]() == value
    cache._folder.cache_clear()


def test_so_does_an_edit_to_a_callees_callee(tmp_path, monkeypatch):
    monkeypatch.setenv("GATEDLOOPS_CACHE", str(tmp_path / "cache"))
    head = "from gatedloops.simd.jit import inline, kernel\n"
    for value in (1, 2):
        callee = None
        for family, kind, result in [
            ("inner", "inline", value),
            ("middle", "inline", "callee()"),
            ("outer", "kernel", "callee()"),
        ]:
            (path := tmp_path / family / "a.py").parent.mkdir(exist_ok=True)
            path.write_text(f"{head}@{kind}\ndef own():\n    return {result}")
            cache._folder.cache_clear()
            names = {"__name__": __name__, "callee": callee}
            exec(compile(path.read_text(), path, "exec"), names)
            callee = names["own"]
        assert callee() == value
    cache._folder.cache_clear()
