// Flags are passed by a store and a load, by updates, and between fences.
__global__ void run(int *data)
{
    if (blockIdx.x == 1) {
        data[1] = 42;
        __nv_atomic_store_n(&data[0], 1, __NV_ATOMIC_RELEASE);
        data[3] = 43;
        __nv_atomic_add(&data[2], 1, __NV_ATOMIC_SEQ_CST, __NV_THREAD_SCOPE_DEVICE);
        data[5] = 44;
        __nv_atomic_thread_fence(__NV_ATOMIC_RELEASE);
        __nv_atomic_store_n(&data[4], 1, __NV_ATOMIC_RELAXED);
    } else {
        while (!__nv_atomic_load_n(&data[0], __NV_ATOMIC_CONSUME)) {}
        data[6] = data[1];
        for (int set = 1; !__nv_atomic_compare_exchange_n(&data[2], &set, 2, true, __NV_ATOMIC_ACQUIRE, __NV_ATOMIC_RELAXED);)
            set = 1;
        data[6] += data[3];
        while (!__nv_atomic_load_n(&data[4], __NV_ATOMIC_RELAXED)) {}
        __nv_atomic_thread_fence(__NV_ATOMIC_ACQUIRE, __NV_THREAD_SCOPE_DEVICE);
        data[6] += data[5];
    }
}
