// A pointer to a fallback declared inside an if is used after the block.
kernel void block_variable_outlives_block(global const int *src, global int *dst)
{
    int g = get_global_id(0), value = src[g];
    const int *chosen = &value;
    if (value > 50) {
        int limit = 50;
        chosen = &limit;
    }
    dst[g] = *chosen; // want: invalid-pointer
}
