"""Triton's backend for NVIDIA, with a compiler that stops at LLVM IR and a driver that hands that to oclsim."""

import copy
import hashlib
import re
import time
from collections.abc import Callable, Sequence
from typing import Any

import triton
from triton.backends import Backend, backends
from triton.backends.compiler import GPUTarget
from triton.backends.driver import DriverBase
from triton.backends.nvidia.compiler import CUDABackend
from triton.backends.nvidia.driver import ty_to_cpp
from triton.compiler import ASTSource
from triton.runtime import Autotuner

from . import library
from .launcher import Launcher

PTX_VERSION = 86
# Only a compiler to machine code knows how many a kernel takes, but programs divide by the number.
REGISTERS_PER_THREAD = 32


class Compiler(CUDABackend):
    def __init__(self, target: GPUTarget) -> None:
        super().__init__(target)
        self.binary_ext = "llir"

    def parse_options(self, options: dict[str, Any]) -> Any:
        # Debugging keeps tl.device_assert. It would also assert that no integer wraps, as those of a hash do.
        asserts_overflow = bool(options.get("debug")) and options.get("sanitize_overflow", True)
        return super().parse_options(options | {"debug": True, "sanitize_overflow": asserts_overflow, "ptx_version": PTX_VERSION})

    def add_stages(self, stages: dict[str, Any], options: Any, language: Any) -> None:
        super().add_stages(stages, options, language)
        del stages["ptx"], stages["cubin"]

    def make_llir(self, source: Any, metadata: dict[str, Any], options: Any, capability: int) -> str:
        # oclsim has libdevice's functions built in.
        options = copy.copy(options)
        others = tuple((name, path) for name, path in options.extern_libs if name != "libdevice")
        object.__setattr__(options, "extern_libs", others)
        text: str = super().make_llir(source, metadata, options, capability)
        (metadata["name"],) = re.findall(r'^define .*ptx_kernel void @"?([^("]+)', text, re.MULTILINE)
        return text

    def hash(self) -> str:
        """Return what keeps these kernels apart from a real GPU's in Triton's cache."""
        return f"oclsim-1-{self.target.arch}"


class Utilities:
    def get_device_properties(self, device: int) -> dict[str, int]:
        gpu = library.device()
        return {
            "max_shared_mem": gpu["sharedOptIn"],
            "max_num_regs": gpu["registers"],
            "multiprocessor_count": gpu["multiprocessors"],
            "warpSize": gpu["warpSize"],
        }

    def load_binary(self, name: str, text: bytes, shared: int, device: int) -> tuple[bytes, bytes, int, int, int]:
        """Return the module, the function that the launcher is given, the registers, the spills and the most threads."""
        return text, text, REGISTERS_PER_THREAD, 0, library.device()["threadsPerBlock"]


class Driver(DriverBase):
    utils = Utilities()
    launcher_cls = Launcher

    @staticmethod
    def is_active() -> bool:
        return True

    def map_python_to_cpp_type(self, name: str) -> str:
        return str(ty_to_cpp(name))

    def get_device_capability(self, device: int = 0) -> tuple[int, int]:
        return library.device()["major"], library.device()["minor"]

    def get_current_target(self) -> GPUTarget:
        major, minor = self.get_device_capability()
        return GPUTarget("cuda", 10 * major + minor, library.device()["warpSize"])

    def get_current_device(self) -> int:
        return 0

    def set_current_device(self, device: int) -> None:
        pass

    def get_current_stream(self, device: int = 0) -> int:
        return 0

    def get_active_torch_device(self) -> Any:
        import torch

        return torch.device("cuda", 0)

    def get_device_interface(self) -> Any:
        import torch

        return torch.cuda

    def get_benchmarker(self) -> Callable[..., Sequence[float]]:
        return check_configuration


def check_configuration(launch: Callable[[], object], quantiles: Sequence[float], **_: object) -> Sequence[float]:
    """Run one configuration for the autotuner. All tie, so that it always picks the first that fits the GPU."""
    launch()
    return [1.0] * len(quantiles)


def tune_afresh(tuner: Autotuner, key: object, configurations: object, tune: Callable[[], None]) -> bool:
    """Stand in for the autotuner's cache on disk, which would skip configurations and keep our choice for a real GPU."""
    tune()
    return False


def bench_once(
    function: Callable[[], object], *_: object, quantiles: Sequence[float] | None = None, return_mode: str = "mean", **__: object
) -> object:
    start = time.perf_counter()
    function()
    milliseconds = 1000 * (time.perf_counter() - start)
    return triton.testing._summarize_statistics([milliseconds], quantiles, return_mode)


def hash_with_file(source: ASTSource, plain_hash: Callable[[ASTSource], str] = ASTSource.hash) -> str:
    """Keep Triton's cache from answering with a copy of the kernel in another file, whose name findings would have."""
    return hashlib.sha256(f"{plain_hash(source)} {source.fn.fn.__code__.co_filename!a}".encode()).hexdigest()


def install() -> None:
    backends["nvidia"] = Backend(Compiler, Driver)
    triton.runtime.driver._default = Driver()
    ASTSource.hash = hash_with_file
    Autotuner.do_bench = staticmethod(check_configuration)
    Autotuner.check_disk_cache = tune_afresh
    triton.testing.do_bench = bench_once
    triton.testing.do_bench_cudagraph = bench_once
