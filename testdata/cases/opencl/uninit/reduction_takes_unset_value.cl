// options: -cl-std=CL2.0
// Work-items past the end contribute an unset value to a reduction.
kernel void reduction_takes_unset_value(global const int *src, global int *dst, int n)
{
    int v;
    if (get_local_id(0) < n)
        v = src[get_local_id(0)];
    int sum = work_group_reduce_add(v);
    if (get_local_id(0) == 0)
        *dst = sum; // want: uninitialized
}
