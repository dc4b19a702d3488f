// An atomic's cell is named by a subscript one past its row. Taking that address is no access, and the pointer stays in the array.
kernel void atomic_on_subscript_past_row(global int *dst)
{
    local int bins[2][2];
    bins[1][0] = 0;
    atomic_inc(&bins[0][2]);
    dst[0] = bins[1][0];
}
