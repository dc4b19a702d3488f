"""Calls oclsim's runtime library. Package triton's protocol.go describes the requests."""

import ctypes
import functools
import json
import os
import sys
from types import FrameType
from typing import Any

Message = dict[str, Any]


@functools.cache
def _library() -> ctypes.CDLL:
    # It is loaded late, since it does not survive a fork.
    library = ctypes.CDLL(os.environ["OCLSIM_DRIVER"])
    library.oclsim_call_triton.argtypes = [ctypes.c_char_p, ctypes.c_char_p]
    library.oclsim_call_triton.restype = ctypes.c_void_p
    library.oclsim_free_reply.argtypes = [ctypes.c_void_p]
    return library


def call(operation: str, /, **request: object) -> Message:
    """Make a request. The library has recorded any error that this raises."""
    address = _library().oclsim_call_triton(operation.encode(), json.dumps(request).encode())
    if address is None:
        raise RuntimeError("oclsim: cannot be used in a process that was forked after its parent had; use the spawn method")
    reply: Message = json.loads(ctypes.string_at(address))
    _library().oclsim_free_reply(address)
    if "error" in reply:
        raise RuntimeError("oclsim: " + reply["error"])
    return reply


@functools.cache
def device() -> Message:
    """Return the limits of the modelled GPU."""
    return call("describe")["device"]  # type: ignore[no-any-return]


def origin() -> Message:
    """Return the calls in progress, innermost first, and the test that makes them."""
    frames = []
    frame: FrameType | None = sys._getframe(1)
    while frame is not None:
        code = frame.f_code
        package = str(frame.f_globals.get("__name__")).partition(".")[0]
        if package not in sys.stdlib_module_names:
            frames.append({"package": package, "file": code.co_filename, "line": frame.f_lineno, "function": code.co_name})
        frame = frame.f_back
    return {"frames": frames, "test": os.environ.get("PYTEST_CURRENT_TEST", "")}
