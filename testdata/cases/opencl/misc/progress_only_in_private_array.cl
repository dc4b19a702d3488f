// An odometer in a private array is all that changes between turns.
kernel void progress_only_in_private_array(global int *dst)
{
    uchar digits[5] = {0};
    while (digits[4] < 9)
        for (int k = 0; ++digits[k] == 10; k++)
            digits[k] = 0;
    dst[get_global_id(0)] = digits[4] + digits[0];
}
