// A vector is read whole, changed in one lane and written back whole.
kernel void whole_vector_copied_for_one_lane(global int4 *v)
{
    int4 copy = *v; // want: data-race
    if (get_global_id(0) == 0)
        copy.x = 1;
    else
        copy.y = 2;
    *v = copy; // want: data-race
}
