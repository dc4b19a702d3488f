package clang

import "strings"

// Extensions lists the OpenCL extensions that oclsim claims, separated by spaces.
const Extensions = "cl_khr_fp16 cl_khr_fp64 cl_khr_byte_addressable_store " +
	"cl_khr_global_int32_base_atomics cl_khr_global_int32_extended_atomics " +
	"cl_khr_local_int32_base_atomics cl_khr_local_int32_extended_atomics " +
	"cl_khr_int64_base_atomics cl_khr_int64_extended_atomics " +
	"cl_khr_3d_image_writes cl_khr_depth_images " +
	"cl_khr_subgroups cl_khr_subgroup_extended_types cl_khr_subgroup_non_uniform_vote " +
	"cl_khr_subgroup_ballot cl_khr_subgroup_non_uniform_arithmetic cl_khr_subgroup_shuffle " +
	"cl_khr_subgroup_shuffle_relative cl_khr_subgroup_clustered_reduce cl_khr_subgroup_rotate " +
	"cl_khr_extended_bit_ops cl_khr_integer_dot_product"

// Features lists the optional features of OpenCL C 3.0 that oclsim claims, separated by spaces.
const Features = "__opencl_c_int64 __opencl_c_fp64 " +
	"__opencl_c_images __opencl_c_3d_image_writes __opencl_c_read_write_images " +
	"__opencl_c_atomic_order_acq_rel __opencl_c_atomic_order_seq_cst " +
	"__opencl_c_atomic_scope_device __opencl_c_atomic_scope_all_devices " +
	"__opencl_c_generic_address_space __opencl_c_program_scope_global_variables " +
	"__opencl_c_subgroups __opencl_c_work_group_collective_functions " +
	"__opencl_c_integer_dot_product_input_4x8bit __opencl_c_integer_dot_product_input_4x8bit_packed"

// FeatureFlags returns the flags that make clang offer exactly Extensions and, for a standard from
// "CL2.0" on, Features. Clang 22 hides 2.0's read_write image functions unless they are named.
func FeatureFlags(standard string) []string {
	names := strings.Fields(Extensions)
	if !strings.HasPrefix(strings.ToUpper(standard), "CL1") {
		names = append(names, strings.Fields(Features)...)
	} else {
		names = append(names, "__opencl_c_integer_dot_product_input_4x8bit",
			"__opencl_c_integer_dot_product_input_4x8bit_packed")
	}
	flags := []string{"-Xclang", "-cl-ext=-all,+cl_clang_storage_class_specifiers,+" + strings.Join(names, ",+")}
	// Which names clang defines by itself depends on its version and on the standard.
	for _, name := range names {
		flags = append(flags, "-D"+name+"=1")
	}
	return flags
}
