"""A stand-in for a GPU, which computes on the CPU."""

import torch
from torch.utils._python_dispatch import TorchDispatchMode

ELSEWHERE = torch.device("meta")
_CROSSING = ("_to_copy", "copy_", "index", "index_put_", "index_put", "_index_put_impl_")


class Remote(torch.Tensor):
    """Says that it is on another device, so that NumPy cannot read it."""

    @staticmethod
    def __new__(cls, held):
        layout = {"strides": held.stride(), "storage_offset": held.storage_offset()}
        wrapper = cls._make_wrapper_subclass(
            cls, held.shape, dtype=held.dtype, device=ELSEWHERE, **layout
        )
        wrapper.held = held
        return wrapper

    def __setattr__(self, name, value):
        super().__setattr__(*(("held", value.held) if name == "data" else (name, value)))

    def new_tensor(self, values):
        return Remote(self.held.new_tensor(values))

    def tolist(self):
        return self.held.tolist()

    @classmethod
    def __torch_dispatch__(cls, function, types, arguments=(), options=None):
        return _dispatch(function, arguments, options or {})


class OtherDevice(TorchDispatchMode):
    """Like a GPU, it refuses an operation on both its own tensors and the CPU's."""

    def __torch_dispatch__(self, function, types, arguments=(), options=None):
        return _dispatch(function, arguments, options or {})


def _dispatch(function, arguments, options):
    tensors = []

    def unwrap(tensor):
        tensors.append(tensor)
        return tensor.held if type(tensor) is Remote else tensor

    given, named = _map(unwrap, arguments), {k: _map(unwrap, v) for k, v in options.items()}
    remote = Remote in map(type, tensors)
    if remote and function.overloadpacket.__name__ not in _CROSSING:
        assert all(type(x) is Remote or not x.ndim for x in tensors), f"{function} mixes devices"
    if options.get("device"):
        remote, named["device"] = options["device"] == ELSEWHERE, torch.device("cpu")
    result = function(*given, **named)
    if arguments and result is given[0] and function._schema.is_mutable:
        return arguments[0]
    return _map(Remote, result) if remote else result


def _map(function, value):
    """Apply it to the tensors in nested lists, several times as fast as torch's `tree_map`."""
    if isinstance(value, (list, tuple)):
        return type(value)([_map(function, item) for item in value])
    return function(value) if isinstance(value, torch.Tensor) else value
