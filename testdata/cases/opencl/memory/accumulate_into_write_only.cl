// A compound assignment reads its write-only target.
kernel void accumulate_into_write_only(global const int *src, global int *dst)
{
    dst[get_global_id(0)] += src[get_global_id(0)]; // want: access-mode
}
