// A search for an absent value follows a generator whose cycle is 65,536 long.
kernel void long_cycle_of_a_generator(global int *dst)
{
    uint x = get_global_id(0);
    while (x != 70000) // want: hang
        x = (x * 5 + 1) & 0xffff;
    dst[get_global_id(0)] = 1;
}
