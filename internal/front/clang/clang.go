// Package clang turns source, bitcode and SPIR-V into LLVM IR text by running clang and llvm-spirv,
// and caches the results so that a repeated run starts neither.
//
// Source is compiled unoptimised, with full debug information: an optimiser deletes racy and
// uninitialised reads, invents loads and merges barriers.
package clang

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/oclsim/oclsim/internal/front/repair"
	"github.com/oclsim/oclsim/program"
)

// Language is a source language.
type Language uint8

// The source languages.
const (
	OpenCL Language = iota
	CUDA
	HIP
	C
)

// Unit is a translation unit to compile.
type Unit struct {
	Name     string // the file's path or, InMemory, what reports call it
	Text     []byte
	Language Language
	InMemory bool              // no file holds Text, so it is embedded in the debug information
	Headers  map[string][]byte // further files to include, by name
	Options  string            // build options, split as a shell would
	Triple   string            // the target of OpenCL C or C; empty for the default
}

// Output is the result of a translation.
type Output struct {
	IR  string
	Log string // warnings
}

// CompileError says that a tool refused its input.
type CompileError struct {
	Name string
	Log  string // the tool's diagnostics
}

func (e *CompileError) Error() string {
	return fmt.Sprintf("cannot compile %s:\n%s", e.Name, strings.TrimRight(e.Log, "\n"))
}

// Compile returns the IR of a unit. A fault in the source is a *CompileError, and one in the
// options an *OptionError.
func Compile(ctx context.Context, u Unit) (Output, error) {
	o, err := parseOptions(u.Options, u.Language)
	if err != nil {
		return Output{}, err
	}
	compiler, err := findClang()
	if err != nil {
		return Output{}, fmt.Errorf("cannot compile %s: %w", u.Name, err)
	}
	flags := u.flags(o)
	key := u.key(compiler, flags, o)
	if out, ok := lookUp(key); ok {
		return out, nil
	}

	scratch, err := os.MkdirTemp("", "oclsim-")
	if err != nil {
		return Output{}, fmt.Errorf("cannot compile %s: %w", u.Name, err)
	}
	defer os.RemoveAll(scratch) //nolint:errcheck // nothing depends on it
	files, err := u.writeInputs(scratch, o)
	if err != nil {
		return Output{}, fmt.Errorf("cannot compile %s: %w", u.Name, err)
	}
	paths := strings.NewReplacer(
		filepath.Join(scratch, sourceDir)+string(filepath.Separator), "",
		filepath.Join(scratch, headerDir), program.EmbeddedDir)
	started := time.Now()
	text, log, err := u.runRepairing(ctx, compiler, append(flags, files...), scratch)
	log = paths.Replace(log) + Advice(log)
	if failed, ok := errors.AsType[*CompileError](err); ok {
		failed.Log = log
	}
	if reason, ok := optionFault(log); ok && err != nil {
		err = &OptionError{Reason: reason}
	}
	if err != nil {
		return Output{Log: log}, err
	}
	out := Output{IR: MarkEmbeddedFiles(text), Log: log}
	if stamps, ok := u.stamps(scratch, o, started); ok {
		store(key, stamps, out)
	}
	return out, nil
}

// runRepairing runs the compiler, and for CUDA and HIP again while there is something to repair.
func (u *Unit) runRepairing(ctx context.Context, compiler tool, args []string, scratch string) (text, log string, err error) {
	repairs := repair.New(scratch)
	for {
		text, log, err = compiler.run(ctx, u.Name, slices.Concat(repairs.Flags(), args), strings.NewReplacer())
		repairable := err != nil && (u.Language == CUDA || u.Language == HIP)
		if !repairable || !repairs.Learn(log) {
			return text, log, err
		}
	}
}

// key covers all that decides the output, apart from included files.
func (u *Unit) key(compiler tool, flags []string, o options) key {
	k := newKey("compile", compiler.identity, u.Name)
	k.add(flags...)
	k.addBytes(u.Text)
	for _, name := range slices.Sorted(maps.Keys(u.Headers)) {
		k.add(name)
		k.addBytes(u.Headers[name])
	}
	k.add(HeadersDigest(u.Language))
	if u.mayInclude(o) {
		dir, _ := os.Getwd() // without one, relative includes fail anyway
		k.add(dir)
		k.add(environmentIncludeDirs()...)
		k.add(o.cccl...)
	}
	return k.sum()
}

func (u *Unit) mayInclude(o options) bool {
	return o.includes || slices.ContainsFunc([]string{"include", "import", "embed"}, func(word string) bool {
		return bytes.Contains(u.Text, []byte(word))
	})
}

// What a compilation's scratch folder holds.
const (
	sourceDir      = "source"
	headerDir      = "headers"
	dependencyFile = "dependencies"
)

// writeInputs puts what exists only in memory under scratch, and returns the arguments that name files.
func (u *Unit) writeInputs(scratch string, o options) ([]string, error) {
	sources, headers := filepath.Join(scratch, sourceDir), filepath.Join(scratch, headerDir)
	if err := WriteHeaders(headers, u.Language); err != nil {
		return nil, err
	}
	args := HeaderFlags(headers, u.Language)
	for _, dir := range o.cccl {
		if dir != "/usr/include" { // whose place among the system's folders must not change
			args = append(args, "-isystem", dir)
		}
	}
	for name, text := range u.Headers {
		if err := writeUnder(sources, name, text); err != nil {
			return nil, err
		}
	}
	input := u.Name
	if u.InMemory {
		name := u.Name
		if !filepath.IsLocal(name) {
			name = filepath.Base(name)
		}
		if err := writeUnder(sources, name, u.Text); err != nil {
			return nil, err
		}
		input = filepath.Join(sources, name)
	} else if strings.HasPrefix(input, "-") || strings.HasPrefix(input, "@") {
		input = "." + string(filepath.Separator) + input
	}
	args = append(args, "-I", sources)
	if u.Language == OpenCL {
		args = append(args, "-I", ".") // as OpenCL implementations do
	}
	return append(args,
		"-ffile-prefix-map="+sources+string(filepath.Separator)+"=",
		"-Xclang", "-dependency-file", "-Xclang", filepath.Join(scratch, dependencyFile),
		"-Xclang", "-MT", "-Xclang", "ir", "-Xclang", "-sys-header-deps",
		"-o", "-", input), nil
}

func writeUnder(dir, name string, text []byte) error {
	if !filepath.IsLocal(name) {
		return fmt.Errorf("%q is not a relative file name", name)
	}
	path := filepath.Join(dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return os.WriteFile(path, text, 0o600)
}
