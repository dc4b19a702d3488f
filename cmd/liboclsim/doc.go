// Command liboclsim is oclsim's OpenCL installable client driver, and its runtime for CUDA, HIP and
// Triton: a thin C boundary over internal/host. It needs cgo and the OpenCL headers, and is
// built as a library:
//
//	go build -tags opencl -buildmode=c-shared -o liboclsim.so ./cmd/liboclsim
package main

//go:generate go run ./internal/generate

func main() {}
