"""What Python programs do around their kernels. Only the last test has a bug."""

import threading

import pytest
import torch
import triton
import triton.language as tl
from triton.tools.tensor_descriptor import TensorDescriptor

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")


@triton.jit
def scale(src, dst, factor, BLOCK: tl.constexpr):
    at = tl.arange(0, BLOCK)
    tl.store(dst + at, tl.load(src + at) * factor)


def doubled(x):
    assert x.is_cuda
    y = torch.empty(x.shape, device="cuda")
    scale[(1,)](x, y, 2.0, BLOCK=x.numel())
    return y


def test_devices():
    host = torch.ones(4)
    gpu = host.cuda()
    assert (host.device.type, gpu.device, gpu.cpu().is_cuda) == ("cpu", torch.device("cuda:0"), False)
    assert (gpu + 1).is_cuda and gpu[1:].is_cuda and host.to(gpu).is_cuda and gpu.to("cuda") is gpu
    assert host.to("cuda", torch.float16).dtype == torch.float16
    assert torch.nn.Linear(2, 2).to(device="cuda").weight.is_cuda
    scale[(1,)](gpu, gpu, 3.0, BLOCK=4)
    assert (host.tolist(), gpu.tolist()) == ([1] * 4, [3] * 4)


def test_default_device():
    torch.set_default_device("cuda")
    try:
        assert doubled(torch.ones(4)).tolist() == [2] * 4
    finally:
        torch.set_default_device(None)


def test_generator():
    first, second = (torch.rand(4, device="cuda", generator=torch.Generator("cuda").manual_seed(1)) for _ in range(2))
    assert torch.equal(first, second)


def test_autocast():
    x = torch.ones(2, 2, device="cuda")
    with torch.autocast("cuda", dtype=torch.bfloat16):
        assert (x @ x).dtype == torch.bfloat16
    assert (x @ x).dtype == torch.float32


def test_backward():
    class Double(torch.autograd.Function):
        forward = backward = staticmethod(lambda _, x: doubled(x.contiguous()))

    x = torch.ones(4, device="cuda", requires_grad=True)
    Double.apply(x).sum().backward()
    assert x.grad.is_cuda and x.grad.tolist() == [2] * 4


def test_optimiser():
    layer = torch.nn.Linear(4, 1, bias=False, device="cuda")
    torch.nn.init.zeros_(layer.weight)
    layer(doubled(torch.ones(4, device="cuda"))).backward()
    torch.optim.SGD(layer.parameters(), lr=1).step()
    assert layer.weight.tolist() == [[-2] * 4]


def test_thread():
    results = []
    thread = threading.Thread(target=lambda: results.extend(doubled(torch.ones(4, device="cuda")).tolist()))
    thread.start()
    thread.join()
    assert results == [2] * 4


@triton.jit
def gather(addresses, descriptor, pair, unused, flag):
    src = tl.load(addresses).to(tl.pointer_type(tl.float32))
    dst, term = pair
    at = tl.arange(0, 4)
    tl.store(dst + at, tl.load(src + at) + descriptor.load([4]) + term + tl.where(flag, 100, 0))


def test_kinds_of_argument():
    x, dst = torch.arange(8.0, device="cuda"), torch.empty(4, device="cuda")
    y = x.clone()
    gather[(1,)](torch.tensor([y[1:].data_ptr()], device="cuda"), TensorDescriptor.from_tensor(x, [4]), (dst, -10), None, True)
    assert dst.tolist() == [95, 97, 99, 101]


def test_autotuning_runs_each_configuration_once():
    @triton.autotune([triton.Config({"STEP": step}) for step in (1, 10, 100)], key=[])
    @triton.jit
    def count(total, STEP: tl.constexpr):
        tl.atomic_add(total, STEP)

    total = torch.zeros(1, dtype=torch.int32, device="cuda")
    count[(1,)](total)
    assert total.item() == 111 + 1


@triton.jit
def hash_and_print(x):
    tl.device_print("hash", tl.load(x) * 2000000011)


def test_print_and_wrap(capfd):
    hash_and_print[(1,)](torch.tensor([3], dtype=torch.int32, device="cuda"), num_warps=1)
    assert f"hash: {3 * 2000000011 - 2**32}" in capfd.readouterr().out


@pytest.mark.parametrize("size", [4, 3])
def test_overrun(size):
    scale[(1,)](torch.ones(4, device="cuda"), torch.ones(size, device="cuda"), 2.0, BLOCK=4)
