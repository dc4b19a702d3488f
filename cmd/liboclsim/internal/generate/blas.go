package main

import (
	"bytes"
	"fmt"
	"log"
	"reflect"
	"regexp"
	"strings"

	"github.com/oclsim/oclsim/internal/host/cuda"
)

var (
	blasDeclaration = regexp.MustCompile(`(?m)^cublasStatus_t (cublas)(\w+)\(([^;]*)\);`)
	// typedName matches a name with a letter for its type: Sgemm, Idamax.
	typedName = regexp.MustCompile(`^(?:([SDH])|(I)([sd]))([a-z]\w*)$`)

	blasTypes = map[string]string{"S": "blas.Float", "D": "blas.Double", "H": "blas.Half"}
	toHIPBLAS = strings.NewReplacer("cublas", "hipblas", "CUBLAS", "HIPBLAS", "cuda", "hip")
)

// hipBLASNames returns cuBLAS's declarations under hipBLAS's names.
func hipBLASNames() []byte {
	text := localInclude.ReplaceAllString(readHeader("oclsim/blas.h"), "")
	text = toHIPBLAS.Replace(unwanted.ReplaceAllString(text, ""))
	return []byte(banner + "#pragma once\n\n#include \"../hip/hip_runtime_api.h\"\n\n" + strings.TrimLeft(text, "\n"))
}

// blasMethod returns the method of cuda.BLAS that serves a call, and the type that the call's name gives.
func blasMethod(name string) (method reflect.Method, elementType string) {
	methods := reflect.TypeFor[*cuda.BLAS]()
	if method, ok := methods.MethodByName(name); ok {
		return method, blasTypes["S"]
	}
	match := typedName.FindStringSubmatch(name)
	if match == nil {
		log.Fatalf("no method serves cublas%s", name)
	}
	letter, routine := strings.ToUpper(match[1]+match[3]), match[2]+match[4]
	method, _ = blasMethod(strings.ToUpper(routine[:1]) + routine[1:])
	return method, blasTypes[letter]
}

// writeBLASEntries adds cuBLAS's calls to the table, which has so many rows already.
func writeBLASEntries(goOut, cOut *bytes.Buffer, rows int) {
	calls := append(callsMatching(blasDeclaration, "oclsim/blas.h"), callsMatching(blasDeclaration, "oclsim/blas_lt.h")...)
	for i, call := range calls {
		method, elementType := blasMethod(call.name)
		call.name = "blas" + call.name
		symbol := func(prefix, flags, params string) {
			fmt.Fprintf(cOut, "CALL(%sblasStatus_t, %[1]s%s, %d, %s, MAY_FAIL, %s, %sNULL)\n",
				prefix, call.name, rows+i, flags, params, call.addresses())
		}
		symbol("cu", "AS_CUDA", call.paramList())
		if !strings.HasPrefix(method.Name, "Lt") {
			symbol("hip", "AS_HIP", toHIPBLAS.Replace(call.paramList()))
		}
		fmt.Fprintf(goOut, "{%q, func(a *cuda.API, p arguments) {\ncuda.CallBLAS(a, %s, func(b *cuda.BLAS) {\nb.%s(%s)\n})\n}},\n",
			call.name, elementType, method.Name, call.arguments(cOut, method.Type))
	}
}
