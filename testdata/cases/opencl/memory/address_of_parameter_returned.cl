// A helper returns the address of one of its own parameters.
static const int *larger(int a, int b)
{
    const int *p = a > b ? &a : &b;
    return p;
}

kernel void address_of_parameter_returned(global const int *src, global int *dst)
{
    int g = get_global_id(0);
    dst[g] = *larger(src[g], 40); // want: invalid-pointer
}
