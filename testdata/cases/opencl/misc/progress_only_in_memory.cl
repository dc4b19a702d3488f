// The registers repeat in each turn; only a counter in memory moves towards the end.
kernel void progress_only_in_memory(volatile global int *count)
{
    while (*count < 300000)
        *count += 1;
}
