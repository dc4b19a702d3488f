package builtin

import "strings"

// unsupportedFunction finds the functions of pipes and of device-side enqueue, so that they are
// refused with a reason and not listed as missing.
func unsupportedFunction(name string) Entry {
	stem, internal := strings.CutPrefix(name, "__")
	stem = strings.TrimPrefix(strings.TrimPrefix(stem, "work_group_"), "sub_group_")
	begins := func(prefixes ...string) bool {
		for _, prefix := range prefixes {
			if internal && strings.HasPrefix(stem, prefix) {
				return true
			}
		}
		return false
	}
	pipes, enqueue := refused("pipes are not supported"), refused("device-side enqueue is not supported")
	switch name {
	case "is_valid_reserve_id":
		return pipes
	case "enqueue_marker", "get_default_queue", "ndrange_1D", "ndrange_2D", "ndrange_3D", "retain_event", "release_event",
		"create_user_event", "is_valid_event", "set_user_event_status", "capture_event_profiling_info":
		return enqueue
	}
	switch {
	case begins("read_pipe", "write_pipe", "reserve_read_pipe", "reserve_write_pipe", "commit_read_pipe", "commit_write_pipe", "get_pipe_"),
		begins("spirv_") && strings.Contains(stem, "Pipe"):
		return pipes
	case begins("enqueue_kernel", "get_kernel_", "spirv_Enqueue", "spirv_GetKernel", "spirv_GetDefaultQueue", "spirv_BuildNDRange"):
		return enqueue
	}
	return nil
}
