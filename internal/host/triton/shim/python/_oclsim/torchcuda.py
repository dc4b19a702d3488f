"""The part of torch.cuda that programs use around their kernels. A launch ends before it returns, so nothing waits."""

import contextlib
import time
from types import SimpleNamespace
from typing import Any

import torch

from . import library


def do_nothing(*_: object, **__: object) -> None:
    pass


class Scope(contextlib.nullcontext[None]):
    """Selects the only device, or a stream."""

    def __init__(self, *_: object, **__: object) -> None:
        super().__init__()


class Event:
    wait = synchronize = do_nothing

    def __init__(self, *_: object, **__: object) -> None:
        self.seconds = 0.0

    def record(self, stream: object = None) -> None:
        self.seconds = time.perf_counter()

    def query(self) -> bool:
        return True

    def elapsed_time(self, end: "Event") -> float:
        return 1000 * (end.seconds - self.seconds)


class Stream(Scope):
    cuda_stream = 0
    wait_event = wait_stream = synchronize = do_nothing

    def query(self) -> bool:
        return True

    def record_event(self, event: Event | None = None) -> Event:
        event = event or Event()
        event.record()
        return event


def get_device_properties(device: object = None) -> SimpleNamespace:
    gpu = library.device()
    return SimpleNamespace(
        name=gpu["name"],
        major=gpu["major"],
        minor=gpu["minor"],
        total_memory=gpu["memory"],
        multi_processor_count=gpu["multiprocessors"],
        max_threads_per_multi_processor=gpu["threadsPerMultiprocessor"],
        regs_per_multiprocessor=gpu["registers"],
        shared_memory_per_block=gpu["sharedPerBlock"],
        shared_memory_per_block_optin=gpu["sharedOptIn"],
        shared_memory_per_multiprocessor=gpu["sharedPerMultiprocessor"],
        warp_size=gpu["warpSize"],
    )


REPLACEMENTS: dict[str, object] = {
    "is_available": lambda: True,
    "device_count": lambda: 1,
    "current_device": lambda: 0,
    "get_device_properties": get_device_properties,
    "get_device_name": lambda device=None: library.device()["name"],
    "get_device_capability": lambda device=None: (library.device()["major"], library.device()["minor"]),
    "is_bf16_supported": lambda including_emulation=True: including_emulation or library.device()["major"] >= 8,
    "is_current_stream_capturing": lambda: False,
    "current_stream": lambda device=None: Stream(),
    "default_stream": lambda device=None: Stream(),
    "device": Scope,
    "device_of": Scope,
    "stream": Scope,
    "Stream": Stream,
    "Event": Event,
    "init": do_nothing,
    "set_device": do_nothing,
    "set_stream": do_nothing,
    "synchronize": do_nothing,
    "empty_cache": do_nothing,
    "reset_peak_memory_stats": do_nothing,
    # Tensors on the GPU draw from the CPU's generator.
    "manual_seed": lambda seed: torch.default_generator.manual_seed(int(seed)),
    "manual_seed_all": lambda seed: torch.default_generator.manual_seed(int(seed)),
    "get_rng_state": lambda device=None: torch.get_rng_state(),
    "set_rng_state": lambda state, device=None: torch.set_rng_state(state),
}


def distinct(name: str, replacement: Any) -> object:
    """Return an object of its own for each name, since torch._dynamo has a rule for each."""
    if isinstance(replacement, type):
        return replacement if replacement.__name__ == name else type(name, (replacement,), {})

    def call(*args: object, **kwargs: object) -> object:
        return replacement(*args, **kwargs)

    return call


def install() -> None:
    for name, replacement in REPLACEMENTS.items():
        setattr(torch.cuda, name, distinct(name, replacement))
