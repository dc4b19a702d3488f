// Package oclsim runs GPU kernels on the CPU and finds their bugs: data races, invalid accesses,
// barrier divergence and uninitialised values.
//
// [Load] makes a [Program] of OpenCL C, CUDA, HIP or LLVM IR, and [Program.Run] launches one of its
// kernels. Arguments are Go slices ([In], [Out], [InOut]), values ([Value]), or a [Buffer] that
// lasts across launches. A bug in the kernel is no error: it comes back as a [Finding].
//
// IR text needs nothing but Go. Source needs clang. For tests, see
// [github.com/oclsim/oclsim/oclsimtest].
package oclsim
