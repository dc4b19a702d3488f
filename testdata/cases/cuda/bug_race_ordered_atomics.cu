// Each flag lacks one thing: the release, the acquire, or a scope that has both blocks.
__global__ void run(int *data)
{
    if (blockIdx.x == 1) {
        data[1] = 42; // want: data-race
        __nv_atomic_store_n(&data[0], 1, __NV_ATOMIC_RELAXED);
        data[3] = 43; // want: data-race
        __nv_atomic_add(&data[2], 1, __NV_ATOMIC_RELEASE);
        __nv_atomic_store_n(&data[4], 1, __NV_ATOMIC_RELEASE, __NV_THREAD_SCOPE_BLOCK); // want: data-race
    } else {
        while (!__nv_atomic_load_n(&data[0], __NV_ATOMIC_ACQUIRE)) {}
        data[5] = data[1]; // want: data-race
        while (!__nv_atomic_fetch_or(&data[2], 0, __NV_ATOMIC_RELEASE)) {}
        data[5] += data[3]; // want: data-race
        data[5] += __nv_atomic_load_n(&data[4], __NV_ATOMIC_ACQUIRE, __NV_THREAD_SCOPE_BLOCK); // want: data-race
    }
}
