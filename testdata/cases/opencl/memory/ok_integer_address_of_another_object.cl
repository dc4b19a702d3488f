// An address plus the distance to another object, or one chosen by a mask, is that other object's.
kernel void run(global int *a, global int *b, global int *out)
{
    ulong distance = (ulong)b - (ulong)a, both = (ulong)a ^ (ulong)b;
    out[0] = *(global int *)((ulong)a + distance * (*a - 4));
    out[1] = *(global int *)((ulong)b ^ both * (*a - 4));
}
