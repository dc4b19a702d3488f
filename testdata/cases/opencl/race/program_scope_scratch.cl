// options: -cl-std=CL2.0
// A helper's static variable is one for the whole launch.
static int square(int v)
{
    static global int held;
    held = v; // want: data-race
    return held * v; // want: data-race
}

kernel void program_scope_scratch(global const int *src, global int *dst)
{
    dst[get_global_id(0)] = square(src[get_global_id(0)]);
}
