// One work-item of the last group falls into a loop with nothing in it.
kernel void empty_endless_loop(global int *dst)
{
    if (get_global_id(0) == 6)
        for (;;) // want: hang
            ;
    dst[get_global_id(0)] = 1;
}
