"""Times one launch on PoCL. It reads and writes the JSON that native.go describes."""

import base64
import json
import statistics
import sys

import pyopencl as cl


def main() -> None:
    launch = json.load(sys.stdin)
    platforms = [p for p in cl.get_platforms() if p.name == "Portable Computing Language"]
    if not platforms:
        sys.exit("it is not installed")
    context = cl.Context(platforms[0].get_devices()[:1])
    queue = cl.CommandQueue(context, properties=cl.command_queue_properties.PROFILING_ENABLE)
    try:
        kernel = cl.Kernel(cl.Program(context, launch["Source"]).build(), launch["Kernel"])
    except cl.Error:
        sys.exit("it does not compile")

    buffers: dict[int, tuple[cl.Buffer, bytearray]] = {}
    for i, arg in enumerate(launch["Args"]):
        if arg["Buffer"]:
            data = bytearray(base64.b64decode(arg["Buffer"]))
            buffers[i] = cl.Buffer(context, cl.mem_flags.READ_WRITE, len(data)), data
            kernel.set_arg(i, buffers[i][0])
        elif arg["LocalSize"]:
            kernel.set_arg(i, cl.LocalMemory(arg["LocalSize"]))
        else:
            kernel.set_arg(i, arg["Value"] and base64.b64decode(arg["Value"]))

    seconds: list[float] = []
    for _ in range(1 + launch["Runs"]):  # the first compiles the kernel for its group size
        for buffer, data in buffers.values():
            cl.enqueue_copy(queue, buffer, data)
        event = cl.enqueue_nd_range_kernel(queue, kernel, launch["Global"], launch["Local"])
        event.wait()
        seconds.append((event.profile.end - event.profile.start) * 1e-9)

    for buffer, data in buffers.values():
        cl.enqueue_copy(queue, data, buffer)
    contents = {i: base64.b64encode(data).decode() for i, (_, data) in buffers.items()}
    json.dump({"Seconds": statistics.median(seconds[1:]), "Buffers": contents}, sys.stdout)


main()
