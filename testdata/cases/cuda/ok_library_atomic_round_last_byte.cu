// libcu++ reads a byte atomically through the 2 or 4 bytes round it, which may pass the buffer's end.
template <class Word> __device__ unsigned char __cuda_atomic_load_byte(unsigned char *byte)
{
    size_t skipped = (size_t)byte % sizeof(Word);
    Word *word = (Word *)((size_t)byte & ~(sizeof(Word) - 1));
    return __atomic_load_n(word, __ATOMIC_RELAXED) >> 8 * skipped;
}

extern "C" __global__ void run(unsigned char *bytes, int *out)
{
    out[0] = __cuda_atomic_load_byte<unsigned short>(bytes + 4);
    out[1] = __cuda_atomic_load_byte<unsigned>(bytes + 4);
}
