import sys

import pytest
import torch

from gatedloops.errors import InputError
from gatedloops.training import card_checks
from gatedloops.training.card_checks import require_usable_cards


@pytest.fixture
def machine(monkeypatch, tmp_path):
    """A CUDA build of torch, with a working driver, one card, a compiler and Python's headers."""
    (tmp_path / "Python.h").touch()
    monkeypatch.setattr(card_checks.sysconfig, "get_path", lambda _: tmp_path)
    monkeypatch.setattr(torch.version, "cuda", "13.0")
    monkeypatch.setenv("CC", sys.executable)

    def have(**answers):
        for name, answer in answers.items():
            monkeypatch.setattr(torch.cuda, name, lambda *_, answer=answer: answer)

    have(init=None, device_count=1, get_device_name="card", get_device_capability=(8, 0))
    have(get_arch_list=["sm_75", "sm_80", "sm_90a", "sm_120", "compute_120"])
    return have


def test_only_a_card_that_torch_has_code_for_is_accepted(machine):
    for capability in [(7, 5), (8, 9), (9, 0), (13, 0)]:
        machine(get_device_capability=capability)
        require_usable_cards()
    machine(get_device_capability=(7, 0), get_device_name="Tesla V100")
    with pytest.raises(InputError, match=r"no code for the Tesla V100 \(compute capability 7.0"):
        require_usable_cards()


def test_an_old_driver_is_named(machine, monkeypatch):
    def fail():
        raise RuntimeError("The NVIDIA driver on your system is too old (found 12040). Please")

    monkeypatch.setattr(torch.cuda, "init", fail)
    with pytest.raises(InputError, match=r"too old \(found 12040\)\. torch .* for CUDA 13.0"):
        require_usable_cards()


def test_missing_headers_and_a_missing_compiler_are_named(machine, monkeypatch, tmp_path):
    (tmp_path / "Python.h").unlink()
    with pytest.raises(InputError, match=r"no Python\.h"):
        require_usable_cards()
    monkeypatch.delenv("CC")
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(InputError, match="needs a C compiler, and there is no gcc or clang"):
        require_usable_cards()
