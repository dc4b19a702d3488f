# Views have their own bounds, and share their storage. Undefined bits matter only in the elements that PyTorch reads.
import torch
import triton
import triton.language as tl


@triton.jit
def load_block(src, at):
    return tl.load(src + at)  # want: out-of-bounds


@triton.jit
def total(src, dst, BLOCK: tl.constexpr):
    tl.store(dst, tl.sum(load_block(src, tl.arange(0, BLOCK))))


@triton.jit
def shift(src, dst, BLOCK: tl.constexpr):
    at = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    tl.store(dst + at, tl.load(src + at) + 1)  # want: data-race


@triton.jit
def copy(src, dst, BLOCK: tl.constexpr):
    at = tl.arange(0, BLOCK)
    tl.store(dst + at, tl.load(src + at))


whole = torch.zeros(8, 32, device="cuda")
total[(1,)](whole[2:5], torch.zeros(1, device="cuda"), BLOCK=128)
shift[(2,)](whole[:4], whole[2:6], BLOCK=64)

half_written = torch.empty(128, device="cuda")
half_written[:64] = 1
out = torch.zeros(128, device="cuda")
copy[(1,)](half_written, out, BLOCK=128)
assert out[:64].sum() == 64
out.sum()  # want: uninitialized
out.zero_()
assert out.sum() == 0
