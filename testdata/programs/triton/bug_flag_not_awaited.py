# Each program adds to the total of the one before, but reads its flag only once and does not wait.
# That is sound for as long as programs run in the order of their ids.
import torch
import triton
import triton.language as tl

DEVICE = triton.runtime.driver.active.get_active_torch_device()


@triton.jit
def chain(totals_ptr, flags_ptr, seen_ptr):
    own = tl.program_id(0)
    tl.store(seen_ptr + own, tl.atomic_add(flags_ptr + own, 0))
    tl.debug_barrier()
    before = tl.load(totals_ptr + own)  # want: data-race
    tl.store(totals_ptr + own + 1, before + 1)  # want: data-race
    tl.debug_barrier()
    tl.atomic_xchg(flags_ptr + own + 1, 1)


totals, flags, seen = (torch.zeros(5, dtype=torch.int32, device=DEVICE) for _ in range(3))
chain[(4,)](totals, flags, seen)
print(totals.tolist())
