// A function of libcu++ is asked for a whole int, of which the buffer has one byte.
__device__ int __cuda_atomic_load_word(int *word)
{
    return __atomic_load_n(word, __ATOMIC_RELAXED); // want: out-of-bounds
}

extern "C" __global__ void run(unsigned char *bytes, int *out)
{
    *out = __cuda_atomic_load_word((int *)bytes + 1);
}
