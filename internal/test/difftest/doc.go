// Package difftest holds the tests that treat oclsim as a whole and feed it generated input.
//
// TestKernelsAgree generates OpenCL C kernels that have no race, no undefined behaviour and no
// uninitialised use. oclsim on the source, oclsim on clang's -O2 IR and PoCL must compute the same
// bytes, and oclsim must find nothing. A longer run is
//
//	go test ./internal/test/difftest -run KernelsAgree -timeout 0 -kernels 5000 -first 0
//
// FuzzRun mutates valid IR token by token, and runs whatever still verifies.
package difftest
