// Package kerneltest compiles and launches small kernels for the tests of built-in functions.
package kerneltest

import (
	"encoding/binary"
	"strings"
	"testing"

	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/front/load"
	"github.com/oclsim/oclsim/internal/test/clangtest"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/workitem"
)

// Rig launches the kernels of one source file, with every check.
type Rig struct {
	*device.Program
	T      *testing.T
	Output strings.Builder // what the last launch printed
	// Options adds to those of each launch. Local, if set, is the size of its groups.
	Options interp.Options
	Local   []uint64
}

// New compiles a source, whose name says its language. The test is skipped without clang.
func New(t *testing.T, name, source, options string) *Rig {
	t.Helper()
	clangtest.Need(t)
	p, err := load.Sources(t.Context(), []load.Source{{Name: name, Text: []byte(source)}}, load.Options{BuildOptions: options})
	if err != nil {
		t.Fatal(err)
	}
	r := &Rig{Program: device.Load(p, nil), T: t}
	t.Cleanup(r.Release)
	return r
}

// Run launches a kernel on a number of work-items, and returns its findings.
func (r *Rig) Run(kernel string, items int, args ...interp.Arg) []plugins.Finding {
	r.T.Helper()
	k, err := r.Kernel(kernel)
	if err != nil {
		r.T.Fatal(err)
	}
	span, err := workitem.NewRange([]uint64{uint64(items)}, r.Local, nil)
	if err != nil {
		r.T.Fatal(err)
	}
	r.Output.Reset()
	options := device.Options{Options: r.Options}
	options.Stdout = &r.Output
	result, err := r.Launch(r.T.Context(), interp.Launch{Kernel: k, Range: span, Args: args}, options)
	if err != nil {
		r.T.Fatal(err)
	}
	return result.Findings
}

// Clean wants no finding.
func (r *Rig) Clean(kernel string, items int, args ...interp.Arg) {
	r.T.Helper()
	for _, f := range r.Run(kernel, items, args...) {
		r.T.Fatalf("%s: %s", kernel, f.Message)
	}
}

// Finds wants one finding, of a kind and with some text in its message.
func (r *Rig) Finds(kind plugins.Kind, text, kernel string, items int, args ...interp.Arg) {
	r.T.Helper()
	found := r.Run(kernel, items, args...)
	if len(found) != 1 || found[0].Kind != kind || !strings.Contains(found[0].Message, text) {
		r.T.Errorf("%s: want one %s with %q, got %+v", kernel, kind, text, found)
	}
}

// Prints wants no finding, and some output.
func (r *Rig) Prints(want, kernel string, items int, args ...interp.Arg) {
	r.T.Helper()
	r.Clean(kernel, items, args...)
	if got := r.Output.String(); got != want {
		r.T.Errorf("%s printed %q, want %q", kernel, got, want)
	}
}

// Buffer returns an argument that holds values of a fixed size.
func Buffer[T any](values ...T) interp.Arg {
	data, _ := binary.Append(nil, binary.LittleEndian, values)
	return interp.Arg{Object: memory.Wrap(data)}
}
