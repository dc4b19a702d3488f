// A float3 store writes four lanes, and the fourth holds another work-item's mass.
kernel void float3_store_covers_fourth_lane(global float4 *body, global float *mass)
{
    if (get_global_id(0) == 0)
        *(global float3 *)body = (float3)(1, 2, 3); // want: data-race
    else
        *mass = body->w; // want: data-race
}
