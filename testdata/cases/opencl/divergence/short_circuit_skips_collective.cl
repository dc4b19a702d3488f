// options: -cl-std=CL2.0
// A vote is the right operand of &&.
kernel void short_circuit_skips_collective(global const int *src, global int *dst)
{
    int v = src[get_local_id(0)];
    dst[get_local_id(0)] = v > 20 && work_group_any(v > 80); // want: divergence
}
