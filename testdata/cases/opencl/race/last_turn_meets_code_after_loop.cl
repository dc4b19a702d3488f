// A loop has barriers at its top and middle, so only its last reads are unordered with the write that follows.
kernel void last_turn_meets_code_after_loop(global int *dst)
{
    local int ring[4];
    int l = get_local_id(0), v = l;
    for (int turn = 0; turn < 3; turn++) {
        barrier(CLK_LOCAL_MEM_FENCE);
        ring[l] = v;
        barrier(CLK_LOCAL_MEM_FENCE);
        v += ring[(l + 1) & 3]; // want: data-race
    }
    ring[l] = -v; // want: data-race
    dst[l] = v;
}
