// The reductions and scans of cooperative groups. Programs get them through groups.h.
#pragma once

namespace cooperative_groups {
template <class _Tp> struct plus { __device__ _Tp operator()(_Tp a, _Tp b) const { return a + b; } };
template <class _Tp> struct less { __device__ _Tp operator()(_Tp a, _Tp b) const { return b < a ? b : a; } };
template <class _Tp> struct greater { __device__ _Tp operator()(_Tp a, _Tp b) const { return a < b ? b : a; } };
template <class _Tp> struct bit_and { __device__ _Tp operator()(_Tp a, _Tp b) const { return a & b; } };
template <class _Tp> struct bit_or { __device__ _Tp operator()(_Tp a, _Tp b) const { return a | b; } };
template <class _Tp> struct bit_xor { __device__ _Tp operator()(_Tp a, _Tp b) const { return a ^ b; } };

template <class _Group, class _Tp, class _Op = plus<_Tp>> __DEVICE _Tp inclusive_scan(const _Group &group, _Tp value, _Op op = {})
{
    for (unsigned delta = 1; delta < group.size(); delta *= 2) {
        _Tp before = group.shfl_up(value, delta);
        if (group.thread_rank() >= delta)
            value = op(value, before);
    }
    return value;
}
template <class _Group, class _Tp, class _Op = plus<_Tp>> __DEVICE _Tp exclusive_scan(const _Group &group, _Tp value, _Op op = {})
{
    _Tp before = group.shfl_up(inclusive_scan(group, value, op), 1);
    return group.thread_rank() == 0 ? _Tp{} : before;
}
template <class _Tp, class _Op> __DEVICE _Tp reduce(const coalesced_group &group, _Tp value, _Op op)
{
    return group.shfl(inclusive_scan(group, value, op), group.size() - 1);
}
template <unsigned _Size, class _Parent, class _Tp, class _Op> __DEVICE _Tp reduce(const thread_block_tile<_Size, _Parent> &tile, _Tp value, _Op op)
{
    for (unsigned flip = _Size / 2; flip > 0; flip /= 2)
        value = op(value, tile.shfl_xor(value, flip));
    return value;
}

// An atomic is one of libcu++'s, which may not be declared yet. To its methods, {} is the relaxed order.
namespace __detail {
template <class _Object, class _Tp> __DEVICE _Tp update(_Object &atomic, _Tp value, plus<_Tp>) { return atomic.fetch_add(value, {}); }
template <class _Object, class _Tp, class _Op> __DEVICE _Tp update(_Object &atomic, _Tp value, _Op op)
{
    _Tp old = atomic.load({});
    while (!atomic.compare_exchange_weak(old, op(old, value), {}, {})) {}
    return old;
}

// update_by_scan adds the last of an inclusive scan's results, and gives every thread the old value.
template <class _Group, class _Object, class _Tp, class _Op> __DEVICE _Tp update_by_scan(const _Group &group, _Object &atomic, _Tp scanned, _Op op)
{
    unsigned last = group.size() - 1;
    return group.shfl(group.thread_rank() == last ? update(atomic, scanned, op) : scanned, last);
}
} // namespace __detail

template <class _Group, class _Object, class _Tp, class _Op = plus<_Tp>>
__DEVICE _Tp inclusive_scan_update(const _Group &group, _Object &atomic, _Tp value, _Op op = {})
{
    _Tp scanned = inclusive_scan(group, value, op);
    return op(__detail::update_by_scan(group, atomic, scanned, op), scanned);
}
template <class _Group, class _Object, class _Tp, class _Op = plus<_Tp>>
__DEVICE _Tp exclusive_scan_update(const _Group &group, _Object &atomic, _Tp value, _Op op = {})
{
    _Tp scanned = inclusive_scan(group, value, op);
    _Tp old = __detail::update_by_scan(group, atomic, scanned, op);
    _Tp before = group.shfl_up(scanned, 1);
    return group.thread_rank() == 0 ? old : op(old, before);
}

template <class _Group, class _Object, class _Tp, class _Op> __DEVICE void reduce_update_async(const _Group &group, _Object &atomic, _Tp value, _Op op)
{
    _Tp total = reduce(group, value, op);
    if (group.thread_rank() == 0)
        __detail::update(atomic, total, op);
}
template <class _Group, class _Object, class _Tp, class _Op>
__DEVICE auto reduce_store_async(const _Group &group, _Object &atomic, _Tp value, _Op op) -> decltype(atomic.store(value))
{
    _Tp total = reduce(group, value, op);
    if (group.thread_rank() == 0)
        atomic.store(total, {});
}
template <class _Group, class _Tp, class _Op> __DEVICE void reduce_store_async(const _Group &group, _Tp *to, __oclsim::given<_Tp> value, _Op op)
{
    _Tp total = reduce(group, value, op);
    if (group.thread_rank() == 0)
        *to = total;
}
} // namespace cooperative_groups
