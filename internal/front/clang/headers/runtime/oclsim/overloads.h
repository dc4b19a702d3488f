// The runtime's C++ forms, which take pointers, kernels and variables of any type.
#pragma once

inline cudaError_t cudaEventCreate(cudaEvent_t *event, unsigned flags) { return cudaEventCreateWithFlags(event, flags); }

// Allocations.

template <class _Tp> cudaError_t cudaMalloc(_Tp **pointer, size_t size) { return cudaMalloc((void **)pointer, size); }

template <class _Tp> cudaError_t cudaMallocPitch(_Tp **pointer, size_t *pitch, size_t width, size_t height)
{
    return cudaMallocPitch((void **)pointer, pitch, width, height);
}

template <class _Tp> cudaError_t cudaMallocManaged(_Tp **pointer, size_t size, unsigned flags = cudaMemAttachGlobal)
{
    return cudaMallocManaged((void **)pointer, size, flags);
}

template <class _Tp> cudaError_t cudaMallocHost(_Tp **pointer, size_t size, unsigned flags = 0)
{
    return flags ? cudaHostAlloc((void **)pointer, size, flags) : cudaMallocHost((void **)pointer, size);
}

template <class _Tp> cudaError_t cudaHostAlloc(_Tp **pointer, size_t size, unsigned flags) { return cudaHostAlloc((void **)pointer, size, flags); }

template <class _Tp> cudaError_t cudaHostGetDevicePointer(_Tp **devicePointer, void *hostPointer, unsigned flags)
{
    return cudaHostGetDevicePointer((void **)devicePointer, hostPointer, flags);
}

template <class _Tp> cudaError_t cudaMallocAsync(_Tp **pointer, size_t size, cudaStream_t stream)
{
    return cudaMallocAsync((void **)pointer, size, stream);
}

template <class _Tp> cudaError_t cudaMallocAsync(_Tp **pointer, size_t size, cudaMemPool_t pool, cudaStream_t stream)
{
    return cudaMallocFromPoolAsync((void **)pointer, size, pool, stream);
}

template <class _Tp> cudaError_t cudaMallocFromPoolAsync(_Tp **pointer, size_t size, cudaMemPool_t pool, cudaStream_t stream)
{
    return cudaMallocFromPoolAsync((void **)pointer, size, pool, stream);
}

template <class _Tp> cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, _Tp *pointer, size_t size = 0, unsigned flags = cudaMemAttachSingle)
{
    return cudaStreamAttachMemAsync(stream, (void *)pointer, size, flags);
}

// Variables.

#define __ADDRESS(symbol) ((const void *)__builtin_addressof(symbol))

template <class _Tp> cudaError_t cudaGetSymbolAddress(void **pointer, const _Tp &symbol) { return cudaGetSymbolAddress(pointer, __ADDRESS(symbol)); }

template <class _Tp> cudaError_t cudaGetSymbolSize(size_t *size, const _Tp &symbol) { return cudaGetSymbolSize(size, __ADDRESS(symbol)); }

template <class _Tp>
cudaError_t cudaMemcpyToSymbol(const _Tp &symbol, const void *src, size_t size, size_t offset = 0, cudaMemcpyKind kind = cudaMemcpyHostToDevice)
{
    return cudaMemcpyToSymbol(__ADDRESS(symbol), src, size, offset, kind);
}

template <class _Tp>
cudaError_t cudaMemcpyToSymbolAsync(const _Tp &symbol, const void *src, size_t size, size_t offset = 0,
    cudaMemcpyKind kind = cudaMemcpyHostToDevice, cudaStream_t stream = 0)
{
    return cudaMemcpyToSymbolAsync(__ADDRESS(symbol), src, size, offset, kind, stream);
}

template <class _Tp>
cudaError_t cudaMemcpyFromSymbol(void *dst, const _Tp &symbol, size_t size, size_t offset = 0, cudaMemcpyKind kind = cudaMemcpyDeviceToHost)
{
    return cudaMemcpyFromSymbol(dst, __ADDRESS(symbol), size, offset, kind);
}

template <class _Tp>
cudaError_t cudaMemcpyFromSymbolAsync(void *dst, const _Tp &symbol, size_t size, size_t offset = 0,
    cudaMemcpyKind kind = cudaMemcpyDeviceToHost, cudaStream_t stream = 0)
{
    return cudaMemcpyFromSymbolAsync(dst, __ADDRESS(symbol), size, offset, kind, stream);
}

template <class _Tp>
cudaError_t cudaGraphAddMemcpyNodeToSymbol(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *dependencies, size_t count,
    const _Tp &symbol, const void *src, size_t size, size_t offset, cudaMemcpyKind kind)
{
    return cudaGraphAddMemcpyNodeToSymbol(node, graph, dependencies, count, __ADDRESS(symbol), src, size, offset, kind);
}

template <class _Tp>
cudaError_t cudaGraphAddMemcpyNodeFromSymbol(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *dependencies, size_t count,
    void *dst, const _Tp &symbol, size_t size, size_t offset, cudaMemcpyKind kind)
{
    return cudaGraphAddMemcpyNodeFromSymbol(node, graph, dependencies, count, dst, __ADDRESS(symbol), size, offset, kind);
}

template <class _Tp>
cudaError_t cudaGraphMemcpyNodeSetParamsToSymbol(cudaGraphNode_t node, const _Tp &symbol, const void *src, size_t size, size_t offset,
    cudaMemcpyKind kind)
{
    return cudaGraphMemcpyNodeSetParamsToSymbol(node, __ADDRESS(symbol), src, size, offset, kind);
}

template <class _Tp>
cudaError_t cudaGraphMemcpyNodeSetParamsFromSymbol(cudaGraphNode_t node, void *dst, const _Tp &symbol, size_t size, size_t offset,
    cudaMemcpyKind kind)
{
    return cudaGraphMemcpyNodeSetParamsFromSymbol(node, dst, __ADDRESS(symbol), size, offset, kind);
}

template <class _Tp>
cudaError_t cudaGraphExecMemcpyNodeSetParamsToSymbol(cudaGraphExec_t exec, cudaGraphNode_t node, const _Tp &symbol, const void *src,
    size_t size, size_t offset, cudaMemcpyKind kind)
{
    return cudaGraphExecMemcpyNodeSetParamsToSymbol(exec, node, __ADDRESS(symbol), src, size, offset, kind);
}

template <class _Tp>
cudaError_t cudaGraphExecMemcpyNodeSetParamsFromSymbol(cudaGraphExec_t exec, cudaGraphNode_t node, void *dst, const _Tp &symbol,
    size_t size, size_t offset, cudaMemcpyKind kind)
{
    return cudaGraphExecMemcpyNodeSetParamsFromSymbol(exec, node, dst, __ADDRESS(symbol), size, offset, kind);
}

#undef __ADDRESS

// Kernels.

template <class _Fp> cudaError_t cudaLaunchKernel(_Fp *kernel, dim3 grid, dim3 block, void **args, size_t sharedMem = 0, cudaStream_t stream = 0)
{
    return cudaLaunchKernel((const void *)kernel, grid, block, args, sharedMem, stream);
}

template <class _Fp>
cudaError_t cudaLaunchCooperativeKernel(_Fp *kernel, dim3 grid, dim3 block, void **args, size_t sharedMem = 0, cudaStream_t stream = 0)
{
    return cudaLaunchCooperativeKernel((const void *)kernel, grid, block, args, sharedMem, stream);
}

template <class _Fp> cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *attributes, _Fp *kernel)
{
    return cudaFuncGetAttributes(attributes, (const void *)kernel);
}

template <class _Fp> cudaError_t cudaFuncSetAttribute(_Fp *kernel, cudaFuncAttribute attribute, int value)
{
    return cudaFuncSetAttribute((const void *)kernel, attribute, value);
}

template <class _Fp> cudaError_t cudaFuncSetCacheConfig(_Fp *kernel, cudaFuncCache config) { return cudaFuncSetCacheConfig((const void *)kernel, config); }

template <class _Fp> cudaError_t cudaFuncSetSharedMemConfig(_Fp *kernel, cudaSharedMemConfig config)
{
    return cudaFuncSetSharedMemConfig((const void *)kernel, config);
}

template <class _Fp> cudaError_t cudaFuncGetName(const char **name, _Fp *kernel) { return cudaFuncGetName(name, (const void *)kernel); }

template <class _Fp> cudaError_t cudaGetKernel(cudaKernel_t *handle, _Fp *kernel) { return cudaGetKernel(handle, (const void *)kernel); }

#if __cplusplus >= 201103L
// Its parameters have the kernel's own types, to which the caller's arguments are converted.
template <class... _Parameters> cudaError_t __cudaLaunchWith(const cudaLaunchConfig_t *config, const void *kernel, _Parameters... values)
{
    void *args[] = {(void *)__builtin_addressof(values)..., nullptr};
    return cudaLaunchKernelExC(config, kernel, args);
}

template <class... _Parameters, class... _Arguments>
cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t *config, void (*kernel)(_Parameters...), _Arguments &&...arguments)
{
    return __cudaLaunchWith<_Parameters...>(config, (const void *)kernel, static_cast<_Arguments &&>(arguments)...);
}

template <class... _Arguments> cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t *config, cudaKernel_t kernel, _Arguments &&...arguments)
{
    return __cudaLaunchWith(config, (const void *)kernel, static_cast<_Arguments &&>(arguments)...);
}

template <class _Tp> cudaError_t cudaUserObjectCreate(cudaUserObject_t *object, _Tp *wrapped, unsigned count, unsigned flags)
{
    return cudaUserObjectCreate(object, wrapped, [](void *p) { delete static_cast<_Tp *>(p); }, count, flags);
}
#endif

// Occupancy.

template <class _Fp> cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, _Fp kernel, int blockSize, size_t sharedMem)
{
    return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, (const void *)kernel, blockSize, sharedMem);
}

template <class _Fp>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks, _Fp kernel, int blockSize, size_t sharedMem, unsigned flags)
{
    return cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(blocks, (const void *)kernel, blockSize, sharedMem, flags);
}

template <class _Fp> cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t *sharedMem, _Fp *kernel, int blocks, int blockSize)
{
    return cudaOccupancyAvailableDynamicSMemPerBlock(sharedMem, (const void *)kernel, blocks, blockSize);
}

template <class _Fp> cudaError_t cudaOccupancyMaxActiveClusters(int *clusters, _Fp *kernel, const cudaLaunchConfig_t *config)
{
    return cudaOccupancyMaxActiveClusters(clusters, (const void *)kernel, config);
}

template <class _Fp> cudaError_t cudaOccupancyMaxPotentialClusterSize(int *size, _Fp *kernel, const cudaLaunchConfig_t *config)
{
    return cudaOccupancyMaxPotentialClusterSize(size, (const void *)kernel, config);
}

// It picks the largest of the block sizes that keep the most threads resident.
template <class _SharedMemOf, class _Fp>
cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(int *gridSize, int *blockSize, _Fp kernel, _SharedMemOf sharedMemOf,
    int limit = 0, unsigned flags = 0)
{
    cudaFuncAttributes attributes;
    int warp = 0, processors = 0;
    cudaError_t status = cudaFuncGetAttributes(&attributes, (const void *)kernel);
    if (status == cudaSuccess) status = cudaDeviceGetAttribute(&warp, cudaDevAttrWarpSize, 0);
    if (status == cudaSuccess) status = cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, 0);
    if (status != cudaSuccess) return status;
    if (limit <= 0 || limit > attributes.maxThreadsPerBlock) limit = attributes.maxThreadsPerBlock;
    int mostThreads = 0;
    *gridSize = *blockSize = 0;
    for (int size = limit; size > 0; size = (size - 1) / warp * warp) {
        int blocks = 0;
        status = cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(&blocks, (const void *)kernel, size, sharedMemOf(size), flags);
        if (status != cudaSuccess) return status;
        if (blocks * size <= mostThreads) continue;
        mostThreads = blocks * size;
        *gridSize = blocks * processors;
        *blockSize = size;
    }
    return cudaSuccess;
}

template <class _SharedMemOf, class _Fp>
cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMem(int *gridSize, int *blockSize, _Fp kernel, _SharedMemOf sharedMemOf, int limit = 0)
{
    return cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(gridSize, blockSize, kernel, sharedMemOf, limit);
}

struct __cudaFixedSharedMem {
    size_t bytes;
    size_t operator()(int) const { return bytes; }
};

template <class _Fp>
cudaError_t cudaOccupancyMaxPotentialBlockSizeWithFlags(int *gridSize, int *blockSize, _Fp kernel, size_t sharedMem = 0, int limit = 0,
    unsigned flags = 0)
{
    __cudaFixedSharedMem fixed = {sharedMem};
    return cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(gridSize, blockSize, kernel, fixed, limit, flags);
}

template <class _Fp> cudaError_t cudaOccupancyMaxPotentialBlockSize(int *gridSize, int *blockSize, _Fp kernel, size_t sharedMem = 0, int limit = 0)
{
    return cudaOccupancyMaxPotentialBlockSizeWithFlags(gridSize, blockSize, kernel, sharedMem, limit);
}
