"""Prints the seconds of the fastest of several launches.

Its arguments are a file with the JSON that native.go describes, and the platform: pocl or oclsim.
"""

import base64
import json
import os
import sys
import time
from pathlib import Path

PLATFORMS = {"pocl": "Portable Computing Language", "oclsim": "oclsim"}
ENOUGH_SECONDS = 5  # after which a slow launch is not repeated


def main() -> None:
    launch = json.loads(Path(sys.argv[1]).read_text())
    platform = sys.argv[2]
    # PoCL renamed the variable in version 4.
    for variable in "POCL_MAX_PTHREAD_COUNT", "POCL_CPU_MAX_CU_COUNT":
        os.environ[variable] = str(launch["Threads"])
    os.environ["PYOPENCL_NO_CACHE"] = "1"
    import pyopencl as cl  # reads the environment

    platforms = [p for p in cl.get_platforms() if p.name == PLATFORMS[platform]]
    if not platforms:
        sys.exit("it is not installed")
    context = cl.Context(platforms[0].get_devices()[:1])
    queue = cl.CommandQueue(context)
    try:
        kernel = cl.Kernel(cl.Program(context, launch["Source"]).build(launch["Options"]), launch["Kernel"])
    except cl.Error:
        sys.exit("it does not compile")

    buffers: dict[int, tuple[cl.Buffer, bytearray]] = {}
    for i, arg in enumerate(launch["Args"]):
        if arg["File"]:
            data = bytearray(Path(arg["File"]).read_bytes())
            buffer = cl.Buffer(context, cl.mem_flags.READ_WRITE, len(data))
            buffers[i] = buffer, data
            kernel.set_arg(i, buffer)
        elif arg["LocalSize"]:
            kernel.set_arg(i, cl.LocalMemory(arg["LocalSize"]))
        else:
            kernel.set_arg(i, arg["Value"] and base64.b64decode(arg["Value"]))

    seconds: list[float] = []  # the first launch also compiles or lowers the kernel
    while len(seconds) < 1 + launch["Runs"] and sum(seconds) < ENOUGH_SECONDS:
        for buffer, data in buffers.values():
            cl.enqueue_copy(queue, buffer, data)
        start = time.perf_counter()
        cl.enqueue_nd_range_kernel(queue, kernel, launch["Global"], launch["Local"])
        queue.finish()
        seconds.append(time.perf_counter() - start)

    for i, (buffer, data) in buffers.items():
        arg = launch["Args"][i]
        if arg["Dump"]:
            cl.enqueue_copy(queue, data, buffer)
            Path(f"{arg['File']}.{platform}").write_bytes(data)
    print(min(seconds))


main()
