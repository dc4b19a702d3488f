// A float4 is stored whole with its last lane unset.
kernel void unset_lane_stored_with_vector(global float4 *dst)
{
    float4 v;
    v.xyz = (float3)(1, 2, 3);
    dst[get_global_id(0)] = v; // want: uninitialized
}
