// An address that is rounded and then stepped in a loop still belongs to its array.
kernel void run(global int *out, int steps)
{
    local int first[16], second[16];
    first[0] = second[0] = 1;
    ulong address = ((ulong)first + 3) & ~3ul;
    for (int i = 0; i < steps; i++)
        address += i == 4 ? (ulong)out[1] + 16512 : 0;
    out[0] = *(local int *)address + second[0]; // want: out-of-bounds
}
