// An unset float goes through arithmetic and a saturating conversion.
kernel void through_float_conversions(global const float *src, global uchar *dst)
{
    float gain;
    if (src[get_global_id(0)] > 20)
        gain = 2;
    dst[get_global_id(0)] = convert_uchar_sat(sqrt(gain) * src[get_global_id(0)]); // want: uninitialized
}
