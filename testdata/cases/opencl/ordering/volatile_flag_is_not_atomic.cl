// The first group spins on a volatile flag that the second sets with a plain store.
kernel void volatile_flag_is_not_atomic(volatile global int *ready, global int *dst)
{
    if (get_group_id(0) == 1) {
        *ready = 1; // want: data-race
    } else {
        while (!*ready) // want: data-race
            ;
        *dst = 1;
    }
}
