package main

import (
	"bytes"
	"fmt"
	"reflect"
	"regexp"
	"strings"

	"github.com/oclsim/oclsim/internal/opencl"
)

// aliases gives the entries of the dispatch table that share the function of another.
var aliases = [][2]string{
	{"GetKernelSubGroupInfoKHR", "GetKernelSubGroupInfo"},
	{"RetainDeviceEXT", "RetainDevice"},
	{"ReleaseDeviceEXT", "ReleaseDevice"},
	{"CreateFromGLTexture2D", "CreateFromGLTexture"},
	{"CreateFromGLTexture3D", "CreateFromGLTexture"},
}

// importPath matches what reflection puts before the package name of a type argument.
var importPath = regexp.MustCompile(`[\w./]+/`)

// An entry is the C function for one method.
type entry struct {
	params []string
}

// argument adds the C parameters that make up a value of type t, and returns the Go expression
// that builds the value from them. A struct takes one for each field.
func (e *entry) argument(t reflect.Type) string {
	goType := importPath.ReplaceAllString(t.String(), "")
	if t.Kind() == reflect.Struct {
		var fields []string
		for field := range t.Fields() {
			fields = append(fields, field.Name+": "+e.argument(field.Type))
		}
		return goType + "{" + strings.Join(fields, ", ") + "}"
	}
	name := fmt.Sprintf("p%d", len(e.params))
	if t.Kind() == reflect.Pointer {
		e.params = append(e.params, name+" unsafe.Pointer")
		return "(" + goType + ")(" + name + ")"
	}
	e.params = append(e.params, name+" "+t.Kind().String())
	if t.PkgPath() == "" {
		return name
	}
	return goType + "(" + name + ")"
}

// entries returns the exported Go functions, and the C that lists them in the dispatch table.
func entries() (goSource, cSource []byte) {
	var goOut, cOut bytes.Buffer
	goOut.WriteString(banner + `//go:build opencl

package main

import "C"

import (
	"unsafe"

	"github.com/oclsim/oclsim/internal/opencl"
	"github.com/oclsim/oclsim/internal/opencl/cl"
	"github.com/oclsim/oclsim/memory"
)
`)
	cOut.WriteString(banner + "// ENTRY(name in the dispatch table, function, a zero for each parameter)\n")
	for method := range reflect.TypeFor[*opencl.API]().Methods() {
		var e entry
		var args []string
		for i := 1; i < method.Type.NumIn(); i++ {
			args = append(args, e.argument(method.Type.In(i)))
		}
		call := fmt.Sprintf("a.%s(%s)", method.Name, strings.Join(args, ", "))
		result, body := "int32", fmt.Sprintf("call(\"cl%s\", func(a *opencl.API) {\n%s\n})", method.Name, call)
		if method.Type.NumOut() > 0 {
			status := "nil" // clSVMAlloc is the one function that returns a value and no status
			if method.Name != "SVMAlloc" {
				status = e.argument(reflect.TypeFor[*int32]())
			}
			result = "uintptr"
			body = fmt.Sprintf("create(\"cl%s\", %s, func(a *opencl.API) uintptr {\nreturn uintptr(%s)\n})", method.Name, status, call)
		}
		fmt.Fprintf(&goOut, "\n//export oclsim%s\nfunc oclsim%[1]s(%s) %s {\nreturn %s\n}\n", method.Name, strings.Join(e.params, ", "), result, body)

		zeros := strings.TrimPrefix(strings.Repeat(", 0", len(e.params)), ", ")
		fmt.Fprintf(&cOut, "ENTRY(cl%s, oclsim%[1]s, (%s))\n", method.Name, zeros)
		for _, alias := range aliases {
			if alias[1] == method.Name {
				fmt.Fprintf(&cOut, "ENTRY(cl%s, oclsim%s, (%s))\n", alias[0], method.Name, zeros)
			}
		}
	}
	return goOut.Bytes(), cOut.Bytes()
}
