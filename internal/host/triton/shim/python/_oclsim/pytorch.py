"""Gives PyTorch a device "cuda" whose tensors are CPU tensors.

Every call of PyTorch passes through Mode, which replaces that device by the CPU and notes which storages are meant to be
on the GPU: those that were asked for there, and the results of operations on them.
"""

import threading
from collections.abc import Callable, Iterable, Iterator
from types import ModuleType
from typing import Any

import torch
from torch.overrides import TorchFunctionMode
from torch.utils import _device as default_device

from . import library, storages, torchcuda

GPU = torch.device("cuda", 0)

ALLOCATING = {"empty", "empty_like", "empty_strided", "empty_permuted", "new_empty", "new_empty_strided"}
# These only speak of a device.
PARSING = {"device", "_parse_to"}
# These read a tensor's elements, and give no new tensor.
INSPECTING = {"item", "tolist", "numpy", "equal", "allclose", "__array__", "__repr__", "__format__"}
INSPECTING |= {"__bool__", "__int__", "__float__", "__index__"}
# These give a new tensor, and read only some of the elements.
SELECTING = {"__getitem__", "where", "gather", "index_select", "masked_select", "masked_fill", "take", "tril", "triu"}
# For 16-bit floats the GPU sums these operations' gradients in 32 bits, and the CPU does not.
WIDENED = {"layer_norm", "group_norm"}

ANSWERS_ON_GPU = {
    torch.Tensor.device.__get__: GPU,
    torch.Tensor.is_cuda.__get__: True,
    torch.Tensor.is_cpu.__get__: False,
    torch.Tensor.get_device: 0,
}


def tensors_in(values: Iterable[object]) -> Iterator[torch.Tensor]:
    for value in values:
        if isinstance(value, torch.Tensor):
            yield value
        elif isinstance(value, list | tuple):
            yield from (member for member in value if isinstance(member, torch.Tensor))


def is_gpu(device: object) -> bool:
    return isinstance(device, int) or torch.device(device).type == "cuda"


def name_device(args: tuple[Any, ...], kwargs: dict[str, Any]) -> tuple[tuple[Any, ...], dict[str, Any]]:
    """Rewrite the arguments of Tensor.to so that the device, if there is one, is given by name."""
    tensor, *rest = args
    if rest and isinstance(rest[0], torch.Tensor):
        other, *flags = rest
        rest = [GPU if storages.notes_of(other).on_gpu else other.device, other.dtype, *flags]
    if rest and isinstance(rest[0], str | int | torch.device):
        return (tensor,), kwargs | dict(zip(("device", "dtype", "non_blocking", "copy"), rest, strict=False))
    return args, kwargs


def widened(function: Callable[..., Any]) -> Callable[..., Any]:
    def widen(value: object) -> object:
        return value.float() if isinstance(value, torch.Tensor) else value

    def call(*args: Any, **kwargs: Any) -> Any:
        return function(*map(widen, args), **{name: widen(value) for name, value in kwargs.items()}).to(args[0].dtype)

    return call


class Mode(TorchFunctionMode):
    def __torch_function__(
        self, function: Callable[..., Any], types: object, args: tuple[Any, ...] = (), kwargs: dict[str, Any] | None = None
    ) -> Any:
        kwargs = dict(kwargs or {})
        if function in ANSWERS_ON_GPU and storages.notes_of(args[0]).on_gpu:
            return ANSWERS_ON_GPU[function]
        name = getattr(function, "__name__", "")
        if name in PARSING:
            return function(*args, **kwargs)
        if name == "pin_memory":
            return args[0].clone()
        if name == "record_stream":
            return None
        if name == "data_ptr":
            storages.make_reachable(args[0])
        elif name in ("cuda", "cpu"):
            return run(torch.Tensor.to, name, args[:1], kwargs | {"device": name})
        elif name == "to":
            args, kwargs = name_device(args, kwargs)
        elif name in WIDENED and args and storages.notes_of(args[0]).on_gpu and args[0].element_size() == 2:
            function = widened(function)
        return run(function, name, args, kwargs)


def run(function: Callable[..., Any], name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    inputs = list(tensors_in([*args, *kwargs.values()]))
    known = [storages.notes_of(tensor) for tensor in inputs]
    takes_default = default_device.CURRENT_DEVICE is not None and function in default_device._device_constructors()
    if takes_default and kwargs.get("device") is None:
        kwargs["device"] = default_device.CURRENT_DEVICE  # or its own mode would add it after this one
    device = kwargs.get("device")
    on_gpu = any(notes.on_gpu for notes in known) if device is None else is_gpu(device)
    if on_gpu and device is not None:
        kwargs["device"] = "cpu"
    kwargs.pop("pin_memory", None)

    result = function(*args, **kwargs)
    if device is not None and isinstance(result, torch.Tensor):
        notes = storages.notes_of(result)
        if notes in known and notes.on_gpu != on_gpu:  # a move between devices is a copy
            result = result.clone()
    made = [tensor for tensor in tensors_in([result]) if storages.notes_of(tensor) not in known and tensor.is_cpu]
    if on_gpu:
        for tensor in made:
            storages.notes_of(tensor).on_gpu = True
    if name in ALLOCATING and on_gpu and made:
        storages.allocate(result)
    if storages.observed:
        tell_of_accesses(name, inputs, kwargs.get("out"), makes_tensor=bool(made))
    return result


def tell_of_accesses(name: str, inputs: list[torch.Tensor], out: object, makes_tensor: bool) -> None:
    in_place = name == "__setitem__" or (name.endswith("_") and not name.endswith("__") and name != "requires_grad_")
    written = inputs[:1] if in_place else list(tensors_in([out]))
    takes_only_shape = name == "__get__" or name.endswith("_like") or name.startswith("new_")
    computes = makes_tensor and not takes_only_shape and name not in SELECTING
    for tensor in inputs:
        if storages.notes_of(tensor).serial not in storages.observed:
            continue
        if any(tensor is target for target in written):
            library.call("write", tensor=storages.describe(tensor))
        elif written or computes or name in INSPECTING:
            library.call("read", tensor=storages.describe(tensor), origin=library.origin())


def keep_mode_in_threads() -> None:
    """A mode belongs to one thread."""
    start = threading.Thread.start

    def start_with_mode(thread: threading.Thread) -> None:
        body = thread.run

        def body_with_mode() -> None:
            with Mode():
                body()

        thread.run = body_with_mode  # type: ignore[method-assign]
        start(thread)

    threading.Thread.start = start_with_mode  # type: ignore[method-assign, assignment]


def keep_mode_in_backward() -> None:
    """A mode is off during a call that it passes on, and Tensor.backward calls the user's own functions."""
    node = torch.autograd.function.BackwardCFunction
    apply = node.apply

    def apply_with_mode(context: object, *gradients: object) -> object:
        with torch._C.DisableTorchFunction():
            for gradient in tensors_in(gradients):  # autograd made them out of the mode's sight
                storages.notes_of(gradient).on_gpu = True
        with Mode():
            return apply(context, *gradients)

    node.apply = apply_with_mode


def generate_on_cpu() -> None:
    plain = torch.Generator

    class AnyGenerator(type(plain)):  # type: ignore[misc]
        def __instancecheck__(cls, instance: object) -> bool:
            return isinstance(instance, plain)

    class Generator(plain, metaclass=AnyGenerator):  # type: ignore[misc, valid-type]
        def __new__(cls, device: object = "cpu") -> Any:
            return plain("cpu" if is_gpu(device) else device)

    torch.Generator = Generator


def autocast_on_cpu() -> None:
    initialise = torch.autocast.__init__

    def initialise_for_cpu(scope: object, device_type: str, dtype: object = None, *args: object, **kwargs: object) -> None:
        if device_type == "cuda":
            device_type = "cpu"
            dtype = dtype or torch.get_autocast_dtype("cuda")
        initialise(scope, device_type, dtype, *args, **kwargs)

    torch.autocast.__init__ = initialise_for_cpu


def adapt(_: ModuleType) -> None:
    generate_on_cpu()
    autocast_on_cpu()
    torchcuda.install()
    keep_mode_in_threads()
    keep_mode_in_backward()
    Mode().__enter__()
