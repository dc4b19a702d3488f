package main

import (
	"bytes"
	"fmt"
	"reflect"
	"regexp"
	"strings"

	"github.com/oclsim/oclsim/internal/host/opencl"
)

// aliases gives, by method, the other entries of the dispatch table that share its function.
var aliases = map[string][]string{
	"GetKernelSubGroupInfo": {"GetKernelSubGroupInfoKHR"},
	"RetainDevice":          {"RetainDeviceEXT"},
	"ReleaseDevice":         {"ReleaseDeviceEXT"},
	"CreateFromGLTexture":   {"CreateFromGLTexture2D", "CreateFromGLTexture3D"},
}

// importPath matches what reflection puts before the package name of a type argument.
var importPath = regexp.MustCompile(`[\w./]+/`)

// An entry is the C function for one method.
type entry struct {
	params    []string
	creates   bool // it returns a handle or a pointer, and not a status
	hasStatus bool // its last parameter then takes the status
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

	"github.com/oclsim/oclsim/internal/host/hostptr"
	"github.com/oclsim/oclsim/internal/host/opencl"
	"github.com/oclsim/oclsim/internal/host/opencl/cl"
	"github.com/oclsim/oclsim/memory"
)
`)
	cOut.WriteString(banner + `// ENTRY(name in the dispatch table, function, a zero for each parameter)
// CREATES(name of one that returns a pointer, its parameters as words, where its status goes)
`)
	for method := range reflect.TypeFor[*opencl.API]().Methods() {
		e := entry{creates: method.Type.NumOut() > 0}
		e.hasStatus = e.creates && method.Name != "SVMAlloc"
		e.writeGo(&goOut, method)
		for _, name := range append([]string{method.Name}, aliases[method.Name]...) {
			e.writeC(&cOut, name, method.Name)
		}
	}
	return goOut.Bytes(), cOut.Bytes()
}

func (e *entry) writeGo(out *bytes.Buffer, method reflect.Method) {
	var args []string
	for i := 1; i < method.Type.NumIn(); i++ {
		args = append(args, e.argument(method.Type.In(i)))
	}
	call := fmt.Sprintf("a.%s(%s)", method.Name, strings.Join(args, ", "))
	result := "int32"
	body := fmt.Sprintf("call(\"cl%s\", func(a *opencl.API) {\n%s\n})", method.Name, call)
	if e.creates {
		status := "nil"
		if e.hasStatus {
			status = e.argument(reflect.TypeFor[*int32]())
		}
		result = "uintptr"
		body = fmt.Sprintf("create(\"cl%s\", %s, func(a *opencl.API) uintptr {\nreturn uintptr(%s)\n})", method.Name, status, call)
	}
	params := strings.Join(e.params, ", ")
	fmt.Fprintf(out, "\n//export oclsim%s\nfunc oclsim%[1]s(%s) %s {\nreturn %s\n}\n", method.Name, params, result, body)
}

func (e *entry) writeC(out *bytes.Buffer, name, method string) {
	zeros, words := make([]string, len(e.params)), make([]string, len(e.params))
	for i := range e.params {
		zeros[i], words[i] = "0", fmt.Sprintf("void *p%d", i)
	}
	fmt.Fprintf(out, "ENTRY(cl%s, oclsim%s, (%s))\n", name, method, strings.Join(zeros, ", "))
	status := "NULL"
	if e.hasStatus {
		status = fmt.Sprintf("p%d", len(e.params)-1)
	}
	if e.creates {
		fmt.Fprintf(out, "CREATES(cl%s, (%s), %s)\n", name, strings.Join(words, ", "), status)
	}
}
