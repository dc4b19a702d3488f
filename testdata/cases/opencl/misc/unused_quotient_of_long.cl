// A division by zero counts although its result is not used.
kernel void unused_quotient_of_long(global long *dst, long parts)
{
    long share = dst[get_global_id(0)] / parts; // want: division-by-zero
    dst[get_global_id(0)] = 1;
}
