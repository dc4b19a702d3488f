// options: -cl-std=CL2.0
// The reader looks at the flag once and reads the message whatever it saw.
kernel void unlucky_reader_skips_the_wait(global atomic_int *ready, global int *message, global int *dst)
{
    if (get_group_id(0) == 1) {
        *message = 7; // want: data-race
        atomic_store(ready, 1);
    } else {
        dst[0] = atomic_load(ready);
        dst[1] = *message; // want: data-race
    }
}
