// A swizzle of every element is given a constant, and the kernel has no other use of a vector.
kernel void run(global int2 *out)
{
    out[0].yx = 3;
}
