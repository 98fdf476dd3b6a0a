import pytest
import torch

from gatedloops.models.guards import all_finite


@pytest.mark.parametrize("value", [torch.nan, -torch.nan, torch.inf, -torch.inf, -3.4e38, -0.0])
@pytest.mark.parametrize("place", [(0, 0), (17, 4), (32, 8)])
def test_one_value_decides_whether_a_tensor_of_any_layout_is_finite(value, place):
    tensor = torch.ones(33, 9)
    tensor[place] = value
    for form in (tensor, tensor.T, tensor[:, ::2], tensor[place].expand(5, 3), tensor[place]):
        assert all_finite(None, form) == form.isfinite().all()
