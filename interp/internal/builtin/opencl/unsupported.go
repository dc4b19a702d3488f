package opencl

import (
	"slices"
	"strings"

	"github.com/oclsim/oclsim/interp/internal/builtin/call"
)

// FindUnsupported finds the functions of pipes and of device-side enqueue, in OpenCL's form or
// SPIR-V's, so that they are refused with a reason and not listed as missing.
func FindUnsupported(name string) call.Entry {
	switch {
	case isPipeFunction(name):
		return call.Refused("pipes are not supported")
	case isEnqueueFunction(name):
		return call.Refused("device-side enqueue is not supported")
	}
	return nil
}

func isPipeFunction(name string) bool {
	if isInternal(name, "spirv_") {
		return strings.Contains(name, "Pipe")
	}
	return name == "is_valid_reserve_id" || isInternal(name, "read_pipe", "write_pipe", "get_pipe_",
		"reserve_read_pipe", "reserve_write_pipe", "commit_read_pipe", "commit_write_pipe")
}

func isEnqueueFunction(name string) bool {
	switch name {
	case "enqueue_marker", "get_default_queue", "ndrange_1D", "ndrange_2D", "ndrange_3D", "retain_event", "release_event",
		"create_user_event", "is_valid_event", "set_user_event_status", "capture_event_profiling_info":
		return true
	}
	return isInternal(name, "enqueue_kernel", "get_kernel_",
		"spirv_Enqueue", "spirv_GetKernel", "spirv_GetDefaultQueue", "spirv_BuildNDRange")
}

// isInternal reports whether a name is one that a compiler gives a function: "__", perhaps a team,
// then one of the prefixes.
func isInternal(name string, prefixes ...string) bool {
	stem, internal := strings.CutPrefix(name, "__")
	stem = strings.TrimPrefix(stem, "work_group_")
	stem = strings.TrimPrefix(stem, "sub_group_")
	return internal && slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(stem, prefix) })
}
