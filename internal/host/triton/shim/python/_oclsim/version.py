"""Refuses a Triton whose inner interfaces the shim was not written for."""

from types import ModuleType

from . import library

KNOWN = "3.6"


def adapt(triton: ModuleType) -> None:
    version = getattr(triton, "__version__", "of no version")
    if not version.startswith(KNOWN + "."):
        library.call("refuse", reason=f"cannot check the kernels of Triton {version}: install Triton {KNOWN}")

    from . import backend

    backend.install()
