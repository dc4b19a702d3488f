// Two work-items pick the same lane of a vector at run time.
kernel void vector_subscript_shared_by_two(global int4 *rows)
{
    int g = get_global_id(0);
    rows[0][g / 2] = g; // want: data-race
}
