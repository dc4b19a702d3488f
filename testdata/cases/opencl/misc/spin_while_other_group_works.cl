// The first group spins for as long as the second takes over a long computation.
kernel void spin_while_other_group_works(global uint *answer, global uint *dst)
{
    if (get_group_id(0) == 0) {
        uint seen;
        while (!(seen = atomic_or(answer, 0)))
            ;
        *dst = seen;
    } else {
        uint x = 1;
        for (int i = 0; i < 500000; i++)
            x *= 3;
        atomic_xchg(answer, x);
    }
}
