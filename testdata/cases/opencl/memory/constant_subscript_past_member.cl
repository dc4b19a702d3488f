// The subscript that leaves a member array is a constant, in a local struct.
typedef struct { int bins[4]; int total; } Histogram;

kernel void constant_subscript_past_member(global int *dst)
{
    local Histogram h;
    h.total = 0;
    h.bins[4] = 1; // want: out-of-bounds
    dst[0] = h.total;
}
