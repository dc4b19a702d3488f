// An unset value is added atomically to global memory.
kernel void unset_operand_of_global_atomic(global const int *src, global int *total)
{
    int weight;
    if (src[get_global_id(0)] > 20)
        weight = 1;
    atomic_add(total, weight); // want: uninitialized
}
