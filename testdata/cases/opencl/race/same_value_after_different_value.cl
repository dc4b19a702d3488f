// The last two writers agree, but the first stored something else.
kernel void same_value_after_different_value(global int *state)
{
    *state = get_global_id(0) == 0 ? 1 : 2; // want: data-race
}
