// A reference count in a read-only buffer is bumped atomically.
kernel void atomic_on_read_only_buffer(global int *uses, global int *dst)
{
    atomic_inc(&uses[get_global_id(0) & 1]); // want: access-mode
    dst[get_global_id(0)] = 1;
}
