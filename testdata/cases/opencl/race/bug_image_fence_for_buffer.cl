// options: -cl-std=CL2.0
// CLK_IMAGE_MEM_FENCE orders images, not buffers.
kernel void bug_image_fence_for_buffer(global int *data, global int *unused, global int *out)
{
    if (get_local_id(0) == 0)
        *data = 7; // want: data-race
    work_group_barrier(CLK_IMAGE_MEM_FENCE);
    if (get_local_id(0) == 63)
        *out = *data; // want: data-race
}
