// All work-items give sincos the same local cell for its second result.
kernel void builtin_output_shared(global float *dst)
{
    local float cosine;
    dst[get_local_id(0)] = sincos((float)get_local_id(0), &cosine); // want: data-race
}
