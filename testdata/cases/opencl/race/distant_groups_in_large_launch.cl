// Only the first and last of many work-items meet.
kernel void distant_groups_in_large_launch(global int *cells, int n)
{
    int g = get_global_id(0);
    cells[g % n] += g; // want: data-race
}
