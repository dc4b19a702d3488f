// Adding to one lane of a write-only vector reads that lane.
kernel void lane_update_reads_write_only(global const int *src, global int4 *dst)
{
    int g = get_global_id(0);
    dst[g].x = src[g];
    dst[g].y += 1; // want: access-mode
}
