// fract writes its second result one past a private array.
kernel void builtin_output_past_array(global const float *src, global float *dst)
{
    float whole[2];
    int g = get_global_id(0);
    dst[g] = fract(src[g], whole + g); // want: out-of-bounds
}
