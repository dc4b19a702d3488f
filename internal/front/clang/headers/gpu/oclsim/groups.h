// Cooperative groups. A group is a grid, a block, a tile of several warps, or a mask of lanes in one warp.
#pragma once

#include "pipeline.h"

extern "C" __device__ void __oclsim_group_sync(unsigned width);
extern "C" __device__ int __oclsim_group_shuffle(unsigned width, int value, unsigned rank_in_block);
extern "C" __device__ void __oclsim_group_arrive();
extern "C" __device__ void __oclsim_group_pass();

// oclsim knows a grid's barrier by these two names: see package gridsync.
extern "C" __device__ inline __attribute__((noinline)) void __oclsim_grid_wait(const unsigned *phase, unsigned mine)
{
    while (__atomic_load_n(phase, __ATOMIC_RELAXED) == mine) {}
}
extern "C" __device__ inline __attribute__((noinline)) bool __oclsim_grid_is_valid() { return true; }

namespace cooperative_groups {
namespace __detail {
__DEVICE unsigned rank_in_block() { return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x; }
__DEVICE unsigned block_size() { return blockDim.x * blockDim.y * blockDim.z; }
__DEVICE __lane_mask first_lanes(unsigned n) { return ~(__lane_mask)0 >> (warpSize - n); }
__DEVICE unsigned count_below(__lane_mask mask) { return __popcll(mask & (((__lane_mask)1 << __oclsim::lane()) - 1)); }

// lane_of returns the lane of the group's thread that has the given rank.
__DEVICE int lane_of(__lane_mask mask, unsigned rank)
{
    int lane = 0;
    for (int step = warpSize / 2; step > 0; step /= 2)
        lane += step * (__popcll(mask & first_lanes(lane + step)) <= rank);
    return lane;
}

// by_rank turns a set of lanes into a set of ranks.
__DEVICE __lane_mask by_rank(__lane_mask mask, __lane_mask lanes)
{
    __lane_mask ranks = 0;
    for (int rank = 0; mask != 0; mask &= mask - 1, rank++)
        ranks |= (__lane_mask)((lanes & mask & -mask) != 0) << rank;
    return ranks;
}

// A shuffle up or down whose source would lie outside the group reads the thread's own rank.
__DEVICE unsigned rank_below(unsigned rank, unsigned delta) { return rank - delta * (delta <= rank); }
__DEVICE unsigned rank_above(unsigned rank, unsigned delta, unsigned size) { return rank + delta * (delta < size - rank); }

__DEVICE void sync_wide(unsigned width)
{
    switch (width) { // the built-in takes a literal
    case 64: return __oclsim_group_sync(64);
    case 128: return __oclsim_group_sync(128);
    case 256: return __oclsim_group_sync(256);
    case 512: return __oclsim_group_sync(512);
    case 1024: return __oclsim_group_sync(1024);
    default: return __syncthreads();
    }
}
} // namespace __detail

// thread_group is any group within a block. Its mask is 0 for a tile of several warps, which has a
// width, and for the block itself.
class thread_group {
public:
    __lane_mask __mask;
    unsigned __width;
    __device__ explicit thread_group(__lane_mask mask, unsigned width = 0) : __mask(mask), __width(width) {}
    __device__ void sync() const { __mask == 0 ? __detail::sync_wide(__width) : __syncwarp(__mask); }
    __device__ unsigned long long thread_rank() const { return __mask == 0 ? __detail::rank_in_block() & (__width - 1) : __detail::count_below(__mask); }
    __device__ unsigned long long num_threads() const { return __mask != 0 ? __popcll(__mask) : __width != 0 ? __width : __detail::block_size(); }
    __device__ unsigned long long size() const { return num_threads(); }
};

class thread_block : public thread_group {
public:
    __device__ thread_block() : thread_group(0) {}
    static __device__ void sync() { __syncthreads(); }

    struct arrival_token {};
    static __device__ arrival_token barrier_arrive()
    {
        __oclsim_group_arrive();
        return {};
    }
    static __device__ void barrier_wait(arrival_token &&) { __oclsim_group_pass(); }

    static __device__ unsigned thread_rank() { return __detail::rank_in_block(); }
    static __device__ unsigned num_threads() { return __detail::block_size(); }
    static __device__ unsigned size() { return num_threads(); }
    static __device__ dim3 group_index() { return dim3(blockIdx.x, blockIdx.y, blockIdx.z); }
    static __device__ dim3 thread_index() { return dim3(threadIdx.x, threadIdx.y, threadIdx.z); }
    static __device__ dim3 dim_threads() { return dim3(blockDim.x, blockDim.y, blockDim.z); }
    static __device__ dim3 group_dim() { return dim_threads(); }
};

class grid_group {
public:
    static __device__ bool is_valid() { return __oclsim_grid_is_valid(); }
    static __device__ unsigned long long block_rank() { return (1ull * blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x; }
    static __device__ unsigned long long num_blocks() { return 1ull * gridDim.x * gridDim.y * gridDim.z; }
    static __device__ unsigned long long thread_rank() { return block_rank() * __detail::block_size() + __detail::rank_in_block(); }
    static __device__ unsigned long long num_threads() { return num_blocks() * __detail::block_size(); }
    static __device__ unsigned long long size() { return num_threads(); }
    static __device__ dim3 block_index() { return thread_block::group_index(); }
    static __device__ dim3 dim_blocks() { return dim3(gridDim.x, gridDim.y, gridDim.z); }
    static __device__ dim3 group_dim() { return dim_blocks(); }

    // The phase at which a block arrived, which only its first thread knows.
    typedef unsigned arrival_token;

    // The last block to arrive wraps the count to 0 and starts the next phase.
    static __device__ arrival_token barrier_arrive()
    {
        static __device__ unsigned arrived;
        __syncthreads();
        if (__detail::rank_in_block() != 0)
            return 0;
        unsigned mine = atomicAdd(__phase(), 0);
        unsigned last = num_blocks() - 1;
        __threadfence();
        if (atomicInc(&arrived, last) == last) {
            __threadfence();
            atomicExch(__phase(), mine + 1);
        }
        return mine;
    }
    static __device__ void barrier_wait(arrival_token &&mine)
    {
        if (__detail::rank_in_block() == 0) {
            __oclsim_grid_wait(__phase(), mine);
            __threadfence();
        }
        __syncthreads();
    }
    static __device__ void sync() { barrier_wait(barrier_arrive()); }

private:
    static __device__ unsigned *__phase()
    {
        static __device__ unsigned phase;
        return &phase;
    }
};

class coalesced_group : public thread_group {
    unsigned __meta_rank, __meta_size;

public:
    __device__ explicit coalesced_group(__lane_mask mask, unsigned meta_rank = 0, unsigned meta_size = 1)
        : thread_group(mask), __meta_rank(meta_rank), __meta_size(meta_size) {}
    __device__ void sync() const { __syncwarp(__mask); }
    __device__ unsigned thread_rank() const { return __detail::count_below(__mask); }
    __device__ unsigned num_threads() const { return __popcll(__mask); }
    __device__ unsigned size() const { return num_threads(); }
    __device__ unsigned meta_group_rank() const { return __meta_rank; }
    __device__ unsigned meta_group_size() const { return __meta_size; }

    template <class _Tp> __device__ _Tp shfl(_Tp value, unsigned rank) const
    {
        return __oclsim::exchange<__shuffle>(__mask, value, __detail::lane_of(__mask, rank % size()), warpSize);
    }
    template <class _Tp> __device__ _Tp shfl_up(_Tp value, unsigned delta) const { return shfl(value, __detail::rank_below(thread_rank(), delta)); }
    template <class _Tp> __device__ _Tp shfl_down(_Tp value, unsigned delta) const { return shfl(value, __detail::rank_above(thread_rank(), delta, size())); }
    __device__ int any(int predicate) const { return __any_sync(__mask, predicate); }
    __device__ int all(int predicate) const { return __all_sync(__mask, predicate); }
    __device__ __lane_mask ballot(int predicate) const { return __detail::by_rank(__mask, __ballot_sync(__mask, predicate)); }
    template <class _Tp> __device__ __lane_mask match_any(_Tp value) const { return __detail::by_rank(__mask, __match_any_sync(__mask, value)); }
    template <class _Tp> __device__ __lane_mask match_all(_Tp value, int &same) const { return __detail::by_rank(__mask, __match_all_sync(__mask, value, &same)); }
};

// A __tile is what a tile can do, which depends on whether it is wider than a warp.
template <unsigned _Size, bool _Wide = (_Size > warpSize)> class __tile : public thread_group {
    static __device__ unsigned __first() { return __oclsim::lane() & (warpSize - _Size); }

public:
    __device__ __tile() : thread_group(__detail::first_lanes(_Size) << __first()) {}
    __device__ void sync() const { __syncwarp(__mask); }
    static __device__ unsigned thread_rank() { return __oclsim::lane() & (_Size - 1); }

    template <class _Tp> __device__ _Tp shfl(_Tp value, int rank) const { return __oclsim::exchange<__shuffle>(__mask, value, rank, _Size); }
    template <class _Tp> __device__ _Tp shfl_up(_Tp value, unsigned delta) const { return __oclsim::exchange<__shuffle_up>(__mask, value, delta, _Size); }
    template <class _Tp> __device__ _Tp shfl_down(_Tp value, unsigned delta) const { return __oclsim::exchange<__shuffle_down>(__mask, value, delta, _Size); }
    template <class _Tp> __device__ _Tp shfl_xor(_Tp value, unsigned flip) const { return __oclsim::exchange<__shuffle_xor>(__mask, value, flip, _Size); }
    __device__ int any(int predicate) const { return __any_sync(__mask, predicate); }
    __device__ int all(int predicate) const { return __all_sync(__mask, predicate); }
    __device__ __lane_mask ballot(int predicate) const { return __ballot_sync(__mask, predicate) >> __first(); }
    template <class _Tp> __device__ __lane_mask match_any(_Tp value) const { return __match_any_sync(__mask, value) >> __first(); }
    template <class _Tp> __device__ __lane_mask match_all(_Tp value, int &same) const { return __match_all_sync(__mask, value, &same) >> __first(); }
};

template <unsigned _Size> class __tile<_Size, true> : public thread_group {
    static __device__ int __shuffle_word(__lane_mask, int value, int rank, int)
    {
        return __oclsim_group_shuffle(_Size, value, (__detail::rank_in_block() & ~(_Size - 1)) + (rank & (_Size - 1)));
    }

public:
    __device__ __tile() : thread_group(0, _Size) {}
    __device__ void sync() const { __oclsim_group_sync(_Size); }
    static __device__ unsigned thread_rank() { return __detail::rank_in_block() & (_Size - 1); }

    template <class _Tp> __device__ _Tp shfl(_Tp value, int rank) const { return __oclsim::exchange<__shuffle_word>(0, value, rank, _Size); }
    template <class _Tp> __device__ _Tp shfl_up(_Tp value, unsigned delta) const { return shfl(value, __detail::rank_below(thread_rank(), delta)); }
    template <class _Tp> __device__ _Tp shfl_down(_Tp value, unsigned delta) const { return shfl(value, __detail::rank_above(thread_rank(), delta, _Size)); }
    template <class _Tp> __device__ _Tp shfl_xor(_Tp value, unsigned flip) const { return shfl(value, thread_rank() ^ flip); }
    __device__ int any(int predicate) const
    {
        int some = predicate != 0;
        for (unsigned flip = _Size / 2; flip > 0; flip /= 2)
            some |= shfl_xor(some, flip);
        return some;
    }
    __device__ int all(int predicate) const { return !any(!predicate); }
};

template <unsigned _Size, class _Parent = void> class thread_block_tile : public __tile<_Size> {
    static_assert(_Size > 0 && _Size <= 1024 && (_Size & (_Size - 1)) == 0, "the size of a tile must be a power of two, up to 1024");
    unsigned __meta_rank, __meta_size;

public:
    __device__ thread_block_tile(unsigned meta_rank, unsigned meta_size) : __meta_rank(meta_rank), __meta_size(meta_size) {}
    template <class _Other> __device__ thread_block_tile(const thread_block_tile<_Size, _Other> &tile)
        : thread_block_tile(tile.meta_group_rank(), tile.meta_group_size()) {}
    static constexpr unsigned num_threads() { return _Size; }
    static constexpr unsigned size() { return _Size; }
    __device__ unsigned meta_group_rank() const { return __meta_rank; }
    __device__ unsigned meta_group_size() const { return __meta_size; }
};

// Wide tiles need no memory here.
template <unsigned _MaxBlockSize = 1024> struct block_tile_memory {};

__DEVICE thread_block this_thread_block() { return {}; }
template <unsigned _MaxBlockSize> __DEVICE thread_block this_thread_block(block_tile_memory<_MaxBlockSize> &) { return {}; }
__DEVICE grid_group this_grid() { return {}; }
__DEVICE coalesced_group coalesced_threads() { return coalesced_group(__activemask()); }
template <class = void> __DEVICE thread_block_tile<1> this_thread() { return {__detail::rank_in_block(), __detail::block_size()}; }

template <unsigned _Size, class _Parent> __DEVICE thread_block_tile<_Size, _Parent> tiled_partition(const _Parent &parent)
{
    return {(unsigned)parent.thread_rank() / _Size, ((unsigned)parent.size() + _Size - 1) / _Size};
}
template <class _Parent> __DEVICE coalesced_group tiled_partition(const _Parent &parent, unsigned size)
{
    assert(size > 0 && size <= warpSize && (size & (size - 1)) == 0);
    __lane_mask all = parent.__mask;
    if (all == 0)
        all = __detail::first_lanes(umin(warpSize, __detail::block_size() - (__detail::rank_in_block() - __oclsim::lane())));
    unsigned first = __detail::count_below(all) & ~(size - 1);
    unsigned last = umin(first + size, __popcll(all)) - 1;
    __lane_mask from_first = ~(__lane_mask)0 << __detail::lane_of(all, first);
    __lane_mask up_to_last = __detail::first_lanes(__detail::lane_of(all, last) + 1);
    return coalesced_group(all & from_first & up_to_last, parent.thread_rank() / size, (parent.size() + size - 1) / size);
}
template <class _Group, class _Label> __DEVICE coalesced_group labeled_partition(const _Group &group, _Label label)
{
    __lane_mask mask = __match_any_sync(group.__mask, label);
    int leader = __ffsll(mask) - 1;
    __lane_mask leaders = __ballot_sync(group.__mask, __oclsim::lane() == leader);
    return coalesced_group(mask, __popcll(leaders & __detail::first_lanes(leader + 1)) - 1, __popcll(leaders));
}
template <class _Group> __DEVICE coalesced_group binary_partition(const _Group &group, bool side) { return labeled_partition(group, side); }

template <class _Group> __DEVICE void sync(const _Group &group) { group.sync(); }
template <class _Group> __DEVICE auto thread_rank(const _Group &group) { return group.thread_rank(); }
template <class _Group> __DEVICE auto group_size(const _Group &group) { return group.size(); }

template <class _Group, class _Function, class... _Args> __DEVICE void invoke_one(const _Group &group, _Function &&f, _Args &&...args)
{
    if (group.thread_rank() == 0)
        f(static_cast<_Args &&>(args)...);
}

template <class _Group, class _Fp, class... _Args> __DEVICE auto invoke_one_broadcast(const _Group &group, _Fp &&f, _Args &&...args)
{
    decltype(f(static_cast<_Args &&>(args)...)) result{};
    if (group.thread_rank() == 0)
        result = f(static_cast<_Args &&>(args)...);
    return group.shfl(result, 0);
}

// The threads share the copy, in the widest pieces that its alignment allows. Each commits its part.
template <class _Group, class _Tp, class _Size> __DEVICE void memcpy_async(const _Group &group, _Tp *to, const _Tp *from, const _Size &size)
{
    size_t bytes = size;
    size_t bits = (size_t)to | (size_t)from | bytes;
    size_t piece = bits % 16 == 0 ? 16 : bits % 4 == 0 ? 4 : 1;
    for (size_t i = group.thread_rank() * piece; i < bytes; i += group.size() * piece)
        __oclsim::copy_async((char *)to + i, (const char *)from + i, piece, piece);
    __oclsim_group_commit();
}
template <class _Group, class _Tp, class _Room, class _Count>
__DEVICE void memcpy_async(const _Group &group, _Tp *to, const _Room &room, const _Tp *from, const _Count &count)
{
    memcpy_async(group, to, from, min((size_t)room, (size_t)count) * sizeof(_Tp));
}
template <unsigned _Stages, class _Group> __DEVICE void wait_prior(const _Group &group)
{
    __oclsim_group_wait(_Stages);
    group.sync();
}
template <class _Group> __DEVICE void wait(const _Group &group) { wait_prior<0>(group); }
} // namespace cooperative_groups

#include "group_reductions.h"
