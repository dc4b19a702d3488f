"""Keeps what is known of each of PyTorch's storages, and describes storages and tensors to the library."""

import itertools
import os
import weakref
from dataclasses import dataclass, field

import torch

from . import library

_serials = itertools.count(1)
_process = os.getpid()


@dataclass
class Notes:
    """What is known of a storage. It lives as long as that does."""

    serial: int = field(default_factory=lambda: next(_serials))
    on_gpu: bool = False


# The storages that a kernel may reach, by serial.
_reachable: "weakref.WeakValueDictionary[int, torch.UntypedStorage]" = weakref.WeakValueDictionary()
# The serials of those in which a kernel has left undefined bits. The library is told what PyTorch does with them.
observed: set[int] = set()


def notes_of(tensor: torch.Tensor) -> Notes:
    try:
        attributes = vars(tensor.untyped_storage())
    except (RuntimeError, NotImplementedError):  # a sparse tensor has no storage
        attributes = vars(tensor)
    if "_oclsim" not in attributes:
        attributes["_oclsim"] = Notes()
    notes: Notes = attributes["_oclsim"]
    return notes


def make_reachable(tensor: torch.Tensor) -> int:
    serial = notes_of(tensor).serial
    _reachable[serial] = tensor.untyped_storage()
    return serial


def _describe_storage(serial: int, storage: torch.UntypedStorage) -> library.Message:
    return {"serial": serial, "address": storage.data_ptr(), "size": storage.nbytes()}


def describe(tensor: torch.Tensor) -> library.Message:
    with torch._C.DisableTorchFunction():
        return {
            "storage": _describe_storage(make_reachable(tensor), tensor.untyped_storage()),
            "offset": tensor.storage_offset(),
            "elementSize": tensor.element_size(),
            "sizes": tensor.size(),
            "strides": tensor.stride(),
        }


def allocate(tensor: torch.Tensor) -> None:
    """Say that nothing has written a tensor's storage."""
    if os.getpid() == _process:  # a forked worker that only loads data must not need the library
        library.call("allocate", tensor=describe(tensor))


def launch(**request: object) -> None:
    alive = dict(_reachable)  # and so they stay until the kernel has run
    reply = library.call("launch", storages=[_describe_storage(*entry) for entry in alive.items()], **request)
    observed.clear()
    observed.update(reply.get("observed", []))
