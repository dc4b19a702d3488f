// Cooperative groups. Every group smaller than a block is a mask of lanes in one warp.
#pragma once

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
} // namespace __detail

// thread_group is any group within a block. Its mask is 0 for the block itself.
class thread_group {
public:
    __lane_mask __mask;
    __device__ explicit thread_group(__lane_mask mask) : __mask(mask) {}
    __device__ void sync() const { __mask == 0 ? __syncthreads() : __syncwarp(__mask); }
    __device__ unsigned long long thread_rank() const { return __mask == 0 ? __detail::rank_in_block() : __detail::count_below(__mask); }
    __device__ unsigned long long num_threads() const { return __mask == 0 ? __detail::block_size() : __popcll(__mask); }
    __device__ unsigned long long size() const { return num_threads(); }
};

class thread_block : public thread_group {
public:
    __device__ thread_block() : thread_group(0) {}
    static __device__ void sync() { __syncthreads(); }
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
    static __device__ bool is_valid() { return true; }
    static __device__ unsigned long long block_rank() { return (1ull * blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x; }
    static __device__ unsigned long long num_blocks() { return 1ull * gridDim.x * gridDim.y * gridDim.z; }
    static __device__ unsigned long long thread_rank() { return block_rank() * __detail::block_size() + __detail::rank_in_block(); }
    static __device__ unsigned long long num_threads() { return num_blocks() * __detail::block_size(); }
    static __device__ unsigned long long size() { return num_threads(); }
    static __device__ dim3 block_index() { return thread_block::group_index(); }
    static __device__ dim3 dim_blocks() { return dim3(gridDim.x, gridDim.y, gridDim.z); }
    static __device__ dim3 group_dim() { return dim_blocks(); }

    // The last block to arrive wraps the count to 0 and starts the next round.
    static __device__ void sync()
    {
        static __device__ unsigned arrived, round;
        __syncthreads();
        if (__detail::rank_in_block() == 0) {
            unsigned mine = atomicAdd(&round, 0), last = num_blocks() - 1;
            __threadfence();
            if (atomicInc(&arrived, last) == last) {
                __threadfence();
                atomicExch(&round, mine + 1);
            }
            while (__atomic_load_n(&round, __ATOMIC_RELAXED) == mine) {}
            __threadfence();
        }
        __syncthreads();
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

    template <class T> __device__ T shfl(T value, unsigned rank) const
    {
        return __oclsim::exchange<__shuffle>(__mask, value, __detail::lane_of(__mask, rank % size()), warpSize);
    }
    template <class T> __device__ T shfl_up(T value, unsigned delta) const { return shfl(value, thread_rank() - delta * (delta <= thread_rank())); }
    template <class T> __device__ T shfl_down(T value, unsigned delta) const { return shfl(value, thread_rank() + delta * (delta < size() - thread_rank())); }
    __device__ int any(int predicate) const { return __any_sync(__mask, predicate); }
    __device__ int all(int predicate) const { return __all_sync(__mask, predicate); }
    __device__ __lane_mask ballot(int predicate) const { return __detail::by_rank(__mask, __ballot_sync(__mask, predicate)); }
    template <class T> __device__ __lane_mask match_any(T value) const { return __detail::by_rank(__mask, __match_any_sync(__mask, value)); }
    template <class T> __device__ __lane_mask match_all(T value, int &same) const { return __detail::by_rank(__mask, __match_all_sync(__mask, value, &same)); }
};

template <unsigned Size, class Parent = void> class thread_block_tile : public thread_group {
    static_assert(Size <= warpSize, "oclsim does not support tiles that are larger than a warp");
    static_assert(Size > 0 && (Size & (Size - 1)) == 0, "the size of a tile must be a power of two");
    unsigned __meta_rank, __meta_size;
    static __device__ unsigned __first() { return __oclsim::lane() & (warpSize - Size); }

public:
    __device__ thread_block_tile(unsigned meta_rank, unsigned meta_size)
        : thread_group(__detail::first_lanes(Size) << __first()), __meta_rank(meta_rank), __meta_size(meta_size) {}
    template <class Other> __device__ thread_block_tile(const thread_block_tile<Size, Other> &tile)
        : thread_block_tile(tile.meta_group_rank(), tile.meta_group_size()) {}
    __device__ void sync() const { __syncwarp(__mask); }
    static __device__ unsigned thread_rank() { return __oclsim::lane() & (Size - 1); }
    static constexpr unsigned num_threads() { return Size; }
    static constexpr unsigned size() { return Size; }
    __device__ unsigned meta_group_rank() const { return __meta_rank; }
    __device__ unsigned meta_group_size() const { return __meta_size; }

    template <class T> __device__ T shfl(T value, int rank) const { return __oclsim::exchange<__shuffle>(__mask, value, rank, Size); }
    template <class T> __device__ T shfl_up(T value, unsigned delta) const { return __oclsim::exchange<__shuffle_up>(__mask, value, delta, Size); }
    template <class T> __device__ T shfl_down(T value, unsigned delta) const { return __oclsim::exchange<__shuffle_down>(__mask, value, delta, Size); }
    template <class T> __device__ T shfl_xor(T value, unsigned flip) const { return __oclsim::exchange<__shuffle_xor>(__mask, value, flip, Size); }
    __device__ int any(int predicate) const { return __any_sync(__mask, predicate); }
    __device__ int all(int predicate) const { return __all_sync(__mask, predicate); }
    __device__ __lane_mask ballot(int predicate) const { return __ballot_sync(__mask, predicate) >> __first(); }
    template <class T> __device__ __lane_mask match_any(T value) const { return __match_any_sync(__mask, value) >> __first(); }
    template <class T> __device__ __lane_mask match_all(T value, int &same) const { return __match_all_sync(__mask, value, &same) >> __first(); }
};

__DEVICE thread_block this_thread_block() { return {}; }
__DEVICE grid_group this_grid() { return {}; }
__DEVICE coalesced_group coalesced_threads() { return coalesced_group(__activemask()); }
template <class = void> __DEVICE thread_block_tile<1> this_thread() { return {__detail::rank_in_block(), __detail::block_size()}; }

template <unsigned Size, class Parent> __DEVICE thread_block_tile<Size, Parent> tiled_partition(const Parent &parent)
{
    return {(unsigned)parent.thread_rank() / Size, ((unsigned)parent.size() + Size - 1) / Size};
}
template <class Parent> __DEVICE coalesced_group tiled_partition(const Parent &parent, unsigned size)
{
    assert(size > 0 && size <= warpSize && (size & (size - 1)) == 0);
    __lane_mask all = parent.__mask;
    if (all == 0)
        all = __detail::first_lanes(umin(warpSize, __detail::block_size() - (__detail::rank_in_block() - __oclsim::lane())));
    unsigned first = __detail::count_below(all) & ~(size - 1), last = umin(first + size, __popcll(all)) - 1;
    __lane_mask span = __detail::first_lanes(__detail::lane_of(all, last) + 1) & ~(__lane_mask)0 << __detail::lane_of(all, first);
    return coalesced_group(all & span, parent.thread_rank() / size, (parent.size() + size - 1) / size);
}
template <class Group, class Label> __DEVICE coalesced_group labeled_partition(const Group &group, Label label)
{
    __lane_mask mask = __match_any_sync(group.__mask, label);
    int leader = __ffsll(mask) - 1;
    __lane_mask leaders = __ballot_sync(group.__mask, __oclsim::lane() == leader);
    return coalesced_group(mask, __popcll(leaders & __detail::first_lanes(leader + 1)) - 1, __popcll(leaders));
}
template <class Group> __DEVICE coalesced_group binary_partition(const Group &group, bool side) { return labeled_partition(group, side); }

template <class Group> __DEVICE void sync(const Group &group) { group.sync(); }
template <class Group> __DEVICE auto thread_rank(const Group &group) { return group.thread_rank(); }
template <class Group> __DEVICE auto group_size(const Group &group) { return group.size(); }

template <class T> struct plus { __device__ T operator()(T a, T b) const { return a + b; } };
template <class T> struct less { __device__ T operator()(T a, T b) const { return b < a ? b : a; } };
template <class T> struct greater { __device__ T operator()(T a, T b) const { return a < b ? b : a; } };
template <class T> struct bit_and { __device__ T operator()(T a, T b) const { return a & b; } };
template <class T> struct bit_or { __device__ T operator()(T a, T b) const { return a | b; } };
template <class T> struct bit_xor { __device__ T operator()(T a, T b) const { return a ^ b; } };

template <class Group, class T, class Op = plus<T>> __DEVICE T inclusive_scan(const Group &group, T value, Op op = {})
{
    for (unsigned delta = 1; delta < group.size(); delta *= 2) {
        T before = group.shfl_up(value, delta);
        if (group.thread_rank() >= delta)
            value = op(value, before);
    }
    return value;
}
template <class Group, class T, class Op = plus<T>> __DEVICE T exclusive_scan(const Group &group, T value, Op op = {})
{
    T before = group.shfl_up(inclusive_scan(group, value, op), 1);
    return group.thread_rank() == 0 ? T{} : before;
}
template <class T, class Op> __DEVICE T reduce(const coalesced_group &group, T value, Op op)
{
    return group.shfl(inclusive_scan(group, value, op), group.size() - 1);
}
template <unsigned Size, class Parent, class T, class Op> __DEVICE T reduce(const thread_block_tile<Size, Parent> &tile, T value, Op op)
{
    for (unsigned flip = Size / 2; flip > 0; flip /= 2)
        value = op(value, tile.shfl_xor(value, flip));
    return value;
}
template <class Group, class Function, class... Args> __DEVICE void invoke_one(const Group &group, Function &&f, Args &&...args)
{
    if (group.thread_rank() == 0)
        f(static_cast<Args &&>(args)...);
}

// The copy is done at once, but by all the threads: one who does not wait races with the others.
template <class Group, class T> __DEVICE void memcpy_async(const Group &group, T *to, const T *from, size_t bytes)
{
    for (size_t i = group.thread_rank(); i < bytes; i += group.size())
        ((char *)to)[i] = ((const char *)from)[i];
}
template <class Group, class T> __DEVICE void memcpy_async(const Group &group, T *to, size_t room, const T *from, size_t count)
{
    memcpy_async(group, to, from, min(room, count) * sizeof(T));
}
template <class Group> __DEVICE void wait(const Group &group) { group.sync(); }
template <unsigned Stages, class Group> __DEVICE void wait_prior(const Group &group) { group.sync(); }
} // namespace cooperative_groups
