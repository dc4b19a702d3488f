// options: -cl-std=CL2.0
// Half of a message is written after its flag.
kernel void payload_written_after_release(global atomic_int *ready, global int *message, global int *dst)
{
    if (get_group_id(0) == 0) {
        message[0] = 1;
        atomic_store_explicit(ready, 1, memory_order_release, memory_scope_device);
        message[1] = 2; // want: data-race
    } else {
        while (!atomic_load_explicit(ready, memory_order_acquire, memory_scope_device))
            ;
        dst[0] = message[0];
        dst[1] = message[1]; // want: data-race
    }
}
