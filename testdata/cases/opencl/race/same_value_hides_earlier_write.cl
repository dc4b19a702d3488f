// Each work-item ends by storing the same value, but one first stores another.
kernel void same_value_hides_earlier_write(global int *state)
{
    if (get_global_id(0) == 0)
        *state = 1; // want: data-race
    *state = 2; // want: data-race
}
