package main

import (
	"bytes"
	"fmt"
	"log"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/oclsim/oclsim/internal/host/cuda"
)

var (
	declaration  = regexp.MustCompile(`(?m)^(?:cuda|hip)Error_t (cuda|hip)(\w+)\(([^;]*)\);`)
	defaultValue = regexp.MustCompile(` __DEFAULT\([^)]*\)`)
	lastWord     = regexp.MustCompile(`\w+$`)
)

// A cudaCall is a function that a header declares.
type cudaCall struct {
	prefix, name string
	params       []string // their declarations
}

func declaredCalls(header string) []cudaCall { return callsMatching(declaration, header) }

// callsMatching takes a pattern whose groups are a prefix, a name and the parameters.
func callsMatching(pattern *regexp.Regexp, header string) (calls []cudaCall) {
	for _, match := range pattern.FindAllStringSubmatch(readHeader(header), -1) {
		call := cudaCall{prefix: match[1], name: match[2]}
		params := strings.Join(strings.Fields(defaultValue.ReplaceAllString(match[3], "")), " ")
		if params != "void" {
			call.params = strings.Split(params, ", ")
		}
		calls = append(calls, call)
	}
	return calls
}

// usesDefaultStream reports whether it matters to a call which stream is the default one.
func (c cudaCall) usesDefaultStream() bool {
	takesStream := slices.ContainsFunc(c.params, func(param string) bool { return strings.Contains(param, "Stream_t") })
	impliesStream := strings.HasPrefix(c.name, "Memcpy") || strings.HasPrefix(c.name, "Memset") || c.name == "LaunchKernelExC"
	return takesStream || impliesStream
}

// perThreadNames returns the header that gives calls the symbols whose default stream is the thread's own.
func perThreadNames(calls []cudaCall) []byte {
	out := bytes.NewBufferString(banner + "#pragma once\n\n")
	rename := func(name string) { fmt.Fprintf(out, "#pragma redefine_extname %s %[1]s_ptsz\n", name) }
	rename("__cudaPushCallConfiguration")
	for _, call := range calls {
		if call.usesDefaultStream() {
			rename(call.prefix + call.name)
		}
	}
	return out.Bytes()
}

// cudaEntries returns the Go table of calls, and the C that defines their symbols.
func cudaEntries(calls []cudaCall) (goSource, cSource []byte) {
	goOut := bytes.NewBufferString(banner + `//go:build opencl

package main

import (
	"github.com/oclsim/oclsim/internal/host/cuda"
	"github.com/oclsim/oclsim/internal/host/cuda/blas"
	"github.com/oclsim/oclsim/internal/host/cuda/cu"
	"github.com/oclsim/oclsim/internal/host/hostptr"
)

var cudaEntries = [...]cudaEntry{
`)
	cOut := bytes.NewBufferString(banner + `// CALL(result, symbol, index in the table, flags, whether it needs its stack, (parameters), addresses of the parameters...)
// SIZES(name, (parameters), a test that their sizes are those of the method's)
`)
	api := reflect.TypeFor[*cuda.API]()
	for index, call := range calls {
		call.writeSymbols(cOut, index)
		method, ok := api.MethodByName(call.name)
		if !ok {
			fmt.Fprintf(goOut, "{name: %q},\n", call.name)
			continue
		}
		args := call.arguments(cOut, method.Type)
		fmt.Fprintf(goOut, "{%q, func(a *cuda.API, p arguments) {\na.%[1]s(%s)\n}},\n", call.name, args)
	}
	for method := range api.Methods() {
		if !slices.ContainsFunc(calls, func(call cudaCall) bool { return call.name == method.Name }) {
			log.Fatalf("no header declares %s", method.Name)
		}
	}
	writeBLASEntries(goOut, cOut, len(calls))
	goOut.WriteString("}\n")
	return goOut.Bytes(), cOut.Bytes()
}

func (c cudaCall) paramList() string {
	if c.params == nil {
		return "(void)"
	}
	return "(" + strings.Join(c.params, ", ") + ")"
}

func (c cudaCall) addresses() (list string) {
	for _, param := range c.params {
		list += "&" + lastWord.FindString(param) + ", "
	}
	return list
}

// writeSymbols writes a call under each of its names.
func (c cudaCall) writeSymbols(out *bytes.Buffer, index int) {
	caller := "MAY_FAIL"
	if c.params == nil && strings.HasSuffix(c.name, "LastError") {
		caller = "CANNOT_FAIL"
	}
	symbol := func(prefix, name, flags string) {
		params := c.paramList()
		if prefix == "hip" {
			params = cudaPrefix.ReplaceAllString(params, "${1}hip$2")
		}
		fmt.Fprintf(out, "CALL(%sError_t, %s, %d, %s, %s, %s, %sNULL)\n", prefix, prefix+name, index, flags, caller, params, c.addresses())
	}
	for _, prefix := range slices.Compact([]string{c.prefix, "hip"}) {
		flags := "AS_" + strings.ToUpper(prefix)
		symbol(prefix, c.name, flags)
		if c.usesDefaultStream() {
			symbol(prefix, c.name+"_ptsz", flags+" | PER_THREAD")
		}
	}
}

// arguments returns the Go that fetches a method's arguments, and writes the C that checks their sizes.
func (c cudaCall) arguments(cOut *bytes.Buffer, method reflect.Type) string {
	if method.NumIn()-1 != len(c.params) {
		log.Fatalf("%s takes %d parameters in C", c.name, len(c.params))
	}
	var args, tests []string
	for i, param := range c.params {
		t := method.In(i + 1)
		args = append(args, fmt.Sprintf("arg[%v](p, %d)", t, i))
		tests = append(tests, fmt.Sprintf("sizeof %s == %d", lastWord.FindString(param), t.Size()))
	}
	if tests != nil {
		fmt.Fprintf(cOut, "SIZES(%s, %s, %s)\n", c.name, c.paramList(), strings.Join(tests, " && "))
	}
	return strings.Join(args, ", ")
}
