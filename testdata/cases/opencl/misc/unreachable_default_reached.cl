// A switch promises that there are three opcodes.
kernel void unreachable_default_reached(global const int *ops, global int *dst)
{
    int g = get_global_id(0);
    switch (ops[g]) {
    case 0: dst[g] = 1; break;
    case 1: dst[g] = g; break;
    case 2: dst[g] = -g; break;
    default: __builtin_unreachable(); // want: trap
    }
}
