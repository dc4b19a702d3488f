// A buffer of float3 is allocated at 12 bytes an element.
kernel void float3_array_sized_as_packed(global float3 *points)
{
    points[get_global_id(0)] = (float3)(1, 2, 3); // want: out-of-bounds
}
