// Every group waits for a count that is one more than there are groups.
kernel void flag_never_set(global int *arrived)
{
    atomic_inc(arrived);
    while (atomic_add(arrived, 0) <= get_num_groups(0)) // want: hang
        ;
}
