// Package race shows a data race caught by go test, and its repair. Only Go is needed to run it.
package race

//go:generate clang -target spir64 -cl-std=CL1.2 -O0 -g -fdebug-compilation-dir=. -fno-discard-value-names -fno-ident -S -emit-llvm reverse.cl
