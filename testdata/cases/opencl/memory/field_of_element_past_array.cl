// An array of structs inside a struct is indexed one too far, and then a field is chosen.
typedef struct { int x, y; } Point;
typedef struct { Point corners[3]; int colour, layer; } Triangle;

kernel void field_of_element_past_array(global const Triangle *mesh, global int *dst)
{
    int g = get_global_id(0), area = 0;
    for (int k = 0; k < 3; k++)
        area += mesh[g].corners[k].x * mesh[g].corners[k + 1].y; // want: out-of-bounds
    dst[g] = area;
}
