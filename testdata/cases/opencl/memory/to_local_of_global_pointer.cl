// options: -cl-std=CL2.0
// to_local gives null for a global pointer.
kernel void to_local_of_global_pointer(global int *dst)
{
    int *p = dst;
    *to_local(p) = 1; // want: invalid-pointer
}
