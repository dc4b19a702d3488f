// Many read a cell, the last of them its owner, who then writes it.
kernel void earlier_reader_hidden_by_owner(global int *cell, global int *dst)
{
    int g = get_global_id(0);
    dst[g] = *cell; // want: data-race
    if (g == get_global_size(0) - 1)
        *cell = 9; // want: data-race
}
