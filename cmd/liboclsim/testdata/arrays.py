"""Checks a sample of PyOpenCL's algorithms against NumPy."""
import numpy as np
import pyopencl as cl
import pyopencl.array as cl_array
from pyopencl import clrandom

queue = cl.CommandQueue(cl.Context(cl.get_platforms()[0].get_devices()))
values = np.arange(3000, dtype=np.int32) % 17
on_device = cl_array.to_device(queue, values)

assert ((2 * on_device + 1).get() == 2 * values + 1).all()
assert cl_array.sum(on_device).get() == values.sum()
uniform = clrandom.rand(queue, 4096, np.float32).get()
assert 0 <= uniform.min() and uniform.max() <= 1 and abs(uniform.mean() - 0.5) < 0.05
print("right")
