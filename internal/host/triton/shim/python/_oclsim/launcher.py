"""Launches one compiled kernel."""

import math
import os
import re
import sys
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import triton
from triton.runtime import _allocation

from . import library

Hook = Callable[[object], None] | None


class Argument(NamedTuple):
    """An argument of the kernel's IR. Its type is in Triton's notation: "*fp16", "i32"."""

    name: str
    type: str
    value: Any


def flatten(name: str, kind: Any, value: Any) -> Iterator[Argument]:
    """Yield the arguments that Triton's compiler makes of one of Python's."""
    if isinstance(kind, tuple):
        for index, (member_kind, member) in enumerate(zip(kind, value, strict=True)):
            yield from flatten(f"{name}_{index}", member_kind, member)
    elif descriptor := re.match(r"tensordesc<(\w+)", kind):
        yield Argument(name, "*" + descriptor[1], value.base)
        yield from flatten(name + "_shape", ("i64",) * len(value.shape), value.shape)
        yield from flatten(name + "_strides", ("i64",) * len(value.strides), value.strides)
        yield Argument(name + "_pads_with_nan", "i1", value.padding == "nan")
        yield from flatten(name + "_shape32", ("i32",) * len(value.shape), value.shape)
        yield from flatten(name + "_strides64", ("i64",) * len(value.strides), value.strides)
    elif kind != "constexpr":
        yield Argument(name, kind, value)


def tensor_of(pointer: Any) -> Any:
    """Return the tensor behind a pointer argument, or None if that is a bare address."""
    import torch

    while isinstance(pointer, triton.TensorWrapper):
        pointer = pointer.base
    return pointer if isinstance(pointer, torch.Tensor) else None


def describe(argument: Argument) -> library.Message:
    from . import storages

    value = argument.value
    if argument.type.startswith("*"):
        tensor = tensor_of(value)
        if tensor is not None:
            return {"tensor": storages.describe(tensor)}
        value = value.data_ptr() if hasattr(value, "data_ptr") else value or 0
    is_float = argument.type.startswith(("f", "bf"))
    return {"number": repr(float(value) if is_float else int(value))}


class Launcher:
    def __init__(self, source: Any, metadata: Any) -> None:
        self.signature = source.signature
        self.metadata = metadata
        self.handle: int | None = None

    def __call__(
        self, x: int, y: int, z: int, stream: int, text: bytes, _: object, info: object, enter: Hook, leave: Hook, *values: object
    ) -> None:
        grid = [int(x), int(y), int(z)]
        arguments = [
            argument
            for (name, kind), value in zip(self.signature.items(), values, strict=True)
            for argument in flatten(str(name), kind, value)
        ]
        arguments += self.scratch_arguments(math.prod(grid), stream)
        if self.handle is None:
            self.handle = self.load(text, arguments)
        if enter is not None:
            enter(info)
        self.launch(grid, arguments)
        if leave is not None:
            leave(info)

    def scratch_arguments(self, programs: int, stream: int) -> list[Argument]:
        def allocate(allocator: Any, size: int, alignment: int) -> object:
            return allocator.get()(programs * size, alignment, stream) if size else None

        metadata = self.metadata
        scratch = allocate(_allocation._allocator, metadata.global_scratch_size, metadata.global_scratch_align)
        profile = allocate(_allocation._profile_allocator, metadata.profile_scratch_size, metadata.profile_scratch_align)
        return [Argument("global_scratch", "*i8", scratch), Argument("profile_scratch", "*i8", profile)]

    def load(self, text: bytes, arguments: list[Argument]) -> int:
        reply = library.call(
            "load",
            name=self.metadata.name,
            ir=text.decode(),
            params=[{"name": argument.name, "type": argument.type} for argument in arguments],
            warps=self.metadata.num_warps,
            shared=self.metadata.shared,
            tritonFolder=os.path.dirname(triton.__file__),
        )
        return int(reply["kernel"])

    def launch(self, grid: list[int], arguments: list[Argument]) -> None:
        from . import storages

        described = [describe(argument) for argument in arguments]
        if sys.stdout is not None:
            sys.stdout.flush()  # so that what the kernel prints comes after
        storages.launch(kernel=self.handle, grid=grid, args=described, origin=library.origin())
