// A block of the heap has the alignment asked for, and addresses come back from their own spaces.
__constant__ int table[2] = {5, 6};

__global__ void run(int *data)
{
    void *small = malloc(3);
    int *page = (int *)__nv_aligned_device_malloc(8, 4096);
    page[1] = 7;
    data[0] = (size_t)page % 4096 + page[1];
    free(page);
    free(small);
    int own[2] = {8, 9};
    data[1] = *(int *)__cvta_constant_to_generic(__cvta_generic_to_constant(table) + 4);
    data[2] = *(int *)__cvta_local_to_generic(__cvta_generic_to_local(own) + 4);
}
