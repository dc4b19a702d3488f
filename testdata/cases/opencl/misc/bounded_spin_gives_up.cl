// A wait for a flag that is never set has a limit on its tries.
kernel void bounded_spin_gives_up(global int *flag, global int *dst)
{
    int tries = 0;
    while (!atomic_or(flag, 0) && tries < 50000)
        tries++;
    dst[get_global_id(0)] = tries;
}
