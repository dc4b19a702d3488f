// Each kernel runs over 80 x 3 work-items from offset (5, 7), in groups of 40 x 2 with a smaller
// last row. Its one buffer holds 1024 zeros. A failed check shows as a write out of bounds.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#define CHECK(condition) do { if (!(condition)) zeros[-1] = __LINE__; } while (0)
#define LID ((int)get_local_linear_id())
#define GROUP ((int)(get_group_id(0) + 2 * get_group_id(1)))
#define SIZE ((int)(get_local_size(0) * get_local_size(1)))
#define LANE ((int)get_sub_group_local_id())
#define LANES ((int)get_sub_group_size())
