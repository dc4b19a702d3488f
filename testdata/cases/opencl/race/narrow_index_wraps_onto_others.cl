// An index kept in a byte wraps, so distant work-items share a cell.
kernel void narrow_index_wraps_onto_others(global int *dst)
{
    uchar slot = get_global_id(0);
    dst[slot] = get_global_id(0); // want: data-race
}
