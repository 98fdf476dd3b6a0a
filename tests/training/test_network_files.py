import pytest
import torch

from gatedloops import api
from gatedloops.training import weights
from tests.models.test_module_contract import BUILD, run


@pytest.mark.parametrize(
    ("family", "names"),
    [
        ("hippocampus", {"areas": "areas"}),
        ("lif", {"cells": "cell"}),
        ("competitive", {"cells": "design"}),
    ],
)
def test_a_state_dict_with_its_runs_condition_opens(family, names, tmp_path):
    network = BUILD[family](0)
    condition = {key: getattr(network, name).model_dump() for key, name in names.items()}
    coupling = network.coupling if family == "hippocampus" else network.coupling.model_dump()
    description = {"condition": condition | {"coupling": coupling}}
    weights.save(tmp_path / "a", network.state_dict(), description)
    assert torch.equal(run(family, api.load_network(tmp_path / "a")), run(family, network))


def test_a_classifiers_file_has_the_four_matrices_and_keeps_a_trainable_loop(tmp_path):
    network = BUILD["conductance"](0)
    network.unfreeze_loop()
    api.save_network(network, tmp_path / "a")
    tensors, description = weights.load(tmp_path / "a")
    assert set(tensors) == {"w_in", "w_out", "w_ei", "w_ie"}
    assert (description["loop_strength"], description["tonic_us"]) == (1, 0.01)
    assert api.load_network(tmp_path / "a").w_ie.requires_grad


def test_what_is_not_the_network_asked_for_is_named(tmp_path):
    with pytest.raises(api.InputError, match="a Linear is not one of"):
        api.save_network(torch.nn.Linear(1, 1), path := tmp_path / "a")
    api.save_network(BUILD["lif"](0), path)
    with pytest.raises(api.InputError, match="does not hold a gated circuit"):
        api.load_gated(path)
    api.save_network(BUILD["gated"](0), path)
    with pytest.raises(api.InputError, match=r"does not fit .*coupling\.weight"):
        api.load_network(path, torch.nn.PReLU)
    weights.save(path, {"0.w": torch.ones(1)}, {"condition": {"architecture": {}}})
    with pytest.raises(api.InputError, match="does not hold a single network"):
        api.load_network(path)
