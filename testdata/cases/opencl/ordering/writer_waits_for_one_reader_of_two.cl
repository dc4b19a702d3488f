// options: -cl-std=CL2.0
// The writer waits for the second reader only.
kernel void writer_waits_for_one_reader_of_two(global atomic_int *done, global int *cell, global int *dst)
{
    if (get_group_id(0) < 2) {
        dst[get_group_id(0)] = *cell; // want: data-race
        atomic_store(&done[get_group_id(0)], 1);
    } else {
        while (!atomic_load(&done[1]))
            ;
        *cell = 9; // want: data-race
    }
}
