// Collatz's sequence stays at 0 from 0, while the count of its steps goes on.
kernel void counted_steps_never_end(global const uint *start, global uint *length)
{
    uint n = start[get_global_id(0)], steps = 0, odd = 0;
    while (n != 1) { // want: hang
        steps++;
        if (steps % 3 == 0)
            odd += n & 1;
        n = n & 1 ? 3 * n + 1 : n / 2;
    }
    length[get_global_id(0)] = steps + odd;
}
