// A union is stored whole when its shorter member is the one in use; only that member is read back.
typedef struct { int wide; union { long big; int small; }; } Value;

kernel void tagged_union_short_member(global int *dst)
{
    local Value cells[2];
    Value v;
    v.wide = get_local_id(0);
    if (v.wide)
        v.big = 1L << 33;
    else
        v.small = 5;
    cells[get_local_id(0)] = v;
    barrier(CLK_LOCAL_MEM_FENCE);
    Value other = cells[1 - get_local_id(0)];
    dst[get_local_id(0)] = other.wide ? other.big >> 32 : other.small;
}
