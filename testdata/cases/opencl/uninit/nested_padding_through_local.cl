// Structs with padding inside an array member, at the end and in a float3 pass through local to global memory.
typedef struct { char tag; int value; } Item;
typedef struct { float3 at; Item items[2]; char last; } Crate;

kernel void nested_padding_through_local(global Crate *crates, global int *dst)
{
    local Crate staged[2];
    int l = get_local_id(0);
    Crate c;
    c.at = (float3)(l, 1, 2);
    for (int k = 0; k < 2; k++) {
        c.items[k].tag = k;
        c.items[k].value = 10 * l + k;
    }
    c.last = 3;
    staged[l] = c;
    barrier(CLK_LOCAL_MEM_FENCE);
    crates[l] = staged[1 - l];
    dst[l] = crates[l].items[1].value + crates[l].last + (int)crates[l].at.x;
}
