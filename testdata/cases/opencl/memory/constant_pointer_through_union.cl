// A pointer to a constant table comes back from an integer that a union made of it.
constant int gains[4] = {1, 2, 4, 8};

kernel void constant_pointer_through_union(global int *dst)
{
    union { constant int *in; ulong bits; } pun = {gains};
    dst[0] = ((constant int *)pun.bits)[2];
}
