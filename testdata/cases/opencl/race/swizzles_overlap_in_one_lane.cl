// Two work-items store to swizzles of one vector that share a lane.
kernel void swizzles_overlap_in_one_lane(global float4 *v)
{
    if (get_global_id(0) == 0)
        v->xy = (float2)(1, 2); // want: data-race
    else
        v->wy = (float2)(3, 4); // want: data-race
}
